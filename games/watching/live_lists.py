"""The lists of games and races that can be watched right now."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.access import listed_for
from games.log import Status
from games.modes import Scope, kinds_feeding, kinds_where
from games.players.models import Player
from games.races.access import listed_races
from games.races.models import Race
from games.store.models import Game, Snapshot
from games.watching import spectator_counts

MAX_LISTED = 20
_LIVE_FOR = timedelta(minutes=2)
_MAX_CANDIDATES = 200
_A_DAY = timedelta(days=1)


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
    live, watching, listed = _live_for(None), spectator_counts.totals(), []
    on_the_days_deal = Q(game__kind__in=kinds_feeding(Scope.DAILY))
    for kinds in (on_the_days_deal, ~on_the_days_deal):
        found = [
            LiveEntry(row, watching.get(row.pk, 0)) for row in live.filter(kinds)[:_MAX_CANDIDATES]
        ]
        listed += sorted(found, key=_interest, reverse=True)[:MAX_LISTED]
    return sorted(listed, key=_interest, reverse=True)


def live_games_of(player_ids: Collection[str], viewer: Player) -> list[Snapshot]:
    """One for each of these players who is playing a game that began in the last day."""
    # The players' own few games are read, and not all that are open on the site.
    begun = Game.objects.filter(player__in=player_ids, started_at__gt=timezone.now() - _A_DAY)
    recent = begun.filter(snapshot__last_event_at__gt=timezone.now() - _LIVE_FOR)
    latest: dict[str, Snapshot] = {}
    for snapshot in _live_for(viewer).filter(pk__in=list(recent.values_list("pk", flat=True))):
        latest.setdefault(snapshot.game.player_id, snapshot)
    return list(latest.values())


def running_races() -> list[RunningRace]:
    """The listed ones that everyone can see, the largest first."""
    watching = spectator_counts.totals()
    races = listed_races(None).filter(dealt=True).order_by("-size", "starts_at")[:MAX_LISTED]
    return [RunningRace(race, race.size, watching.get(race.id, 0)) for race in races]


def _live_for(viewer: Player | None) -> QuerySet[Snapshot]:
    """The latest to move come first."""
    recent = Q(status=Status.PLAYING, last_event_at__gt=timezone.now() - _LIVE_FOR)
    snapshots = Snapshot.objects.filter(
        recent, game__kind__in=kinds_where(lambda mode: mode.listed)
    )
    listed = listed_for(viewer, snapshots, by_link_too=False)
    return listed.select_related("game__player").order_by("-last_event_at")


def _interest(entry: LiveEntry) -> float:
    """Cards home, plus points for being ranked and for spectators, minus points for idle time."""
    snapshot, game = entry.snapshot, entry.snapshot.game
    idle_s = (timezone.now() - game.instant(snapshot.real_ms)).total_seconds()
    return snapshot.cards_home + 15 * game.mode.ranked + 3 * min(entry.watching, 5) - idle_s / 2
