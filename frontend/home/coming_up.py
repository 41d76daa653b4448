"""The home page's list of what starts or closes next."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.membership import clubs_of
from games.daily.models import Daily
from games.players.models import Player
from games.races.site_races import next_site_race
from games.tournaments.access import listed_tournaments
from games.tournaments.models import Entrant, TournamentPhase

_MAX_TOURNAMENTS = 3


class Upcoming(NamedTuple):
    at: datetime
    """When it starts or, if it is open, when it closes."""
    title: str
    url: str
    icon: str
    is_open: bool = False
    entered: bool = False


def coming_up(viewer: Player | None, daily: Daily, *, has_played: bool) -> list[Upcoming]:
    """The soonest first. Whoever has played the daily cannot race on it."""
    found = [Upcoming(daily.closes_at, _("Tomorrow’s deal"), reverse("daily"), "calendar")]
    race = next_site_race()
    if race and race.opens_at and not (has_played and race.opens_at < daily.closes_at):
        found.append(Upcoming(race.opens_at, _("Next daily race"), race.get_absolute_url(), "bolt"))
    return sorted([*found, *_tournaments(viewer)], key=lambda one: one.at)


def _tournaments(viewer: Player | None) -> list[Upcoming]:
    """The viewer's own are chosen first, and then the earliest to open.

    Anyone can make a tournament, so a stranger's is listed only if a moderator has featured it.
    """
    own = Entrant.objects.filter(tournament=OuterRef("pk"), player=viewer, removed=False)
    featured = Q(featured_as=F("name")) | Q(series__featured_as=F("name"))
    known = Q(organiser=None) | Q(entered=True) | Q(club__in=clubs_of(viewer).values("pk"))
    unfinished = listed_tournaments(viewer).filter(closes_at__gt=timezone.now())
    shown = unfinished.annotate(entered=Exists(own)).filter(known | featured)
    found = []
    for one in shown.order_by("-entered", "opens_at")[:_MAX_TOURNAMENTS]:
        is_open = one.phase is not TournamentPhase.SCHEDULED
        at = one.closes_at if is_open else one.opens_at
        found.append(
            Upcoming(at, one.title, one.get_absolute_url(), "trophy", is_open, one.entered)
        )
    return found
