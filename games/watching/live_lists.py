"""The lists of games and races that can be watched right now."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.access import listed_for
from games.log import Status
from games.modes import Scope, kinds_feeding, kinds_where
from games.races.access import listed_races
from games.races.models import Race
from games.store.models import Snapshot
from games.watching import spectator_counts

MAX_LISTED = 20
_LIVE_FOR = timedelta(minutes=2)
_MAX_CANDIDATES = 200


class LiveEntry(NamedTuple):
    snapshot: Snapshot
    watching: int


class RunningRace(NamedTuple):
    race: Race
    racers: int
    watching: int


def live_games() -> list[LiveEntry]:
    """Games with a recent event, the most interesting first.

    Dailies are sealed to many viewers, so they have their own limit and cannot crowd out the rest.
    """
    recent = Q(status=Status.PLAYING, last_event_at__gt=timezone.now() - _LIVE_FOR)
    snapshots = Snapshot.objects.filter(
        recent, game__kind__in=kinds_where(lambda mode: mode.listed)
    )
    public = listed_for(None, snapshots, by_link_too=False)
    live = public.select_related("game__player").order_by("-last_event_at")
    watching, listed = spectator_counts.totals(), []
    on_the_days_deal = Q(game__kind__in=kinds_feeding(Scope.DAILY))
    for kinds in (on_the_days_deal, ~on_the_days_deal):
        found = [
            LiveEntry(row, watching.get(row.pk, 0)) for row in live.filter(kinds)[:_MAX_CANDIDATES]
        ]
        listed += sorted(found, key=_interest, reverse=True)[:MAX_LISTED]
    return sorted(listed, key=_interest, reverse=True)


def running_races() -> list[RunningRace]:
    """The listed ones that everyone can see, the largest first."""
    watching = spectator_counts.totals()
    races = listed_races(None).filter(dealt=True).order_by("-size", "starts_at")[:MAX_LISTED]
    return [RunningRace(race, race.size, watching.get(race.id, 0)) for race in races]


def _interest(entry: LiveEntry) -> float:
    """Cards home, plus points for being ranked and for spectators, minus points for idle time."""
    snapshot, game = entry.snapshot, entry.snapshot.game
    idle_s = (timezone.now() - game.instant(snapshot.at_ms)).total_seconds()
    return snapshot.cards_home + 15 * game.mode.ranked + 3 * min(entry.watching, 5) - idle_s / 2
