"""The parts of other pages that show tournaments."""

from typing import Any

from django import template
from django.db.models import Exists, F, OuterRef, Q
from django.template import RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.auth.sessions import signed_in_player
from frontend.previews.open_graph import open_graph_tags
from games.clubs.membership import clubs_of
from games.clubs.models import Club
from games.players.models import Player
from games.tournaments.access import listed_tournaments
from games.tournaments.models import Entrant, Tournament, TournamentPhase
from leaderboards.placings.reading import placings_of, winners_of

register = template.Library()

_PER_LIST = 3
_LATEST_PLACINGS = 10


@register.simple_tag(takes_context=True)
def tournament_preview(context: RequestContext, tournament: Tournament) -> SafeString:
    if tournament.is_arena:
        description = _("A FreeCell arena: win as many deals as you can before it closes.")
    else:
        description = _("A FreeCell tournament: the same deals for everyone, one try at each.")
    picture = reverse("tournament-preview", args=[tournament.id])
    return open_graph_tags(context, tournament.title, description, picture)


@register.simple_tag(takes_context=True)
def next_tournaments(context: RequestContext) -> list[Tournament]:
    """For the home page: the viewer's own come first, and then the earliest to open.

    Anyone can make a tournament, so a stranger's is listed only if a moderator has featured it.
    """
    viewer = signed_in_player(context.request)
    own = Entrant.objects.filter(tournament=OuterRef("pk"), player=viewer, removed=False)
    featured = Q(featured_as=F("name")) | Q(series__featured_as=F("name"))
    known = Q(organiser=None) | Q(entered=True) | Q(club__in=clubs_of(viewer).values("pk"))
    unfinished = listed_tournaments(viewer).filter(closes_at__gt=timezone.now())
    shown = unfinished.annotate(entered=Exists(own)).filter(known | featured)
    return list(shown.order_by("-entered", "opens_at")[:_PER_LIST])


@register.inclusion_tag("tournaments/of_club.html", takes_context=True)
def club_tournaments(context: RequestContext, club: Club) -> dict[str, Any]:
    """Its open, next and latest tournaments, each with its winners."""
    viewer = signed_in_player(context.request)
    running, scheduled, finished = (
        list(listed_tournaments(viewer, phase).filter(club=club)[:_PER_LIST])
        for phase in (TournamentPhase.RUNNING, TournamentPhase.SCHEDULED, TournamentPhase.FINISHED)
    )
    tournaments = [*((one, []) for one in running + scheduled), *winners_of(finished).items()]
    return {"club": club, "organises": context["organises"], "tournaments": tournaments}


@register.inclusion_tag("tournaments/placings.html", takes_context=True)
def tournament_placings(context: RequestContext, player: Player) -> dict[str, Any]:
    placings = placings_of(player, signed_in_player(context.request), Tournament)
    return {"placings": placings[:_LATEST_PLACINGS]}
