"""Making every projection anew from the logs."""

from collections.abc import Iterator

from django.db import transaction

from games.log import BadEvent
from games.races.lineups import read_lineup
from games.races.models import Race
from games.store.appending import save_snapshots
from games.store.faults import set_aside
from games.store.models import Game, Snapshot, Unsettled
from games.store.reading import replay
from leaderboards.results.models import RaceResult, Result
from leaderboards.results.races import finishes_of
from leaderboards.results.settling import settle

_GAMES_A_QUERY = 500


def rebuild() -> Iterator[tuple[Game, BadEvent | None]]:
    """One game a transaction, so the site can stay up. Yields each with its fault, if any."""
    last_id = ""
    while games := list(Game.objects.filter(id__gt=last_id).order_by("id")[:_GAMES_A_QUERY]):
        for game in games:
            yield game, _rebuild_game(game)
        last_id = games[-1].id
    for race in Race.objects.filter(dealt=True):
        _rebuild_race(race)


@transaction.atomic
def _rebuild_race(race: Race) -> None:
    """Its ratings go with the old result, and await being worked out again."""
    RaceResult.objects.filter(race=race).delete()
    finishes_of(read_lineup(race.id))


@transaction.atomic
def _rebuild_game(game: Game) -> BadEvent | None:
    # A move made meanwhile waits for this lock, and then writes its newer snapshot over ours.
    Snapshot.objects.select_for_update().filter(game=game).first()
    Unsettled.objects.filter(game=game).delete()
    Result.objects.filter(game=game).delete()
    try:
        history = replay(game)
        save_snapshots([(game, history.state)])
        if history.state.ended:
            settle(game, history)
    except BadEvent as fault:
        set_aside(game, fault)
        return fault
    return None
