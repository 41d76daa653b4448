"""Making every projection anew from the logs."""

from collections.abc import Iterator

from django.db import transaction

from games.log import BadEvent
from games.races.models import Race
from games.races.starting import current_race_state
from games.store.appending import save_snapshot
from games.store.models import Game, PendingResult, Snapshot
from games.store.quarantine import quarantine
from games.store.reading import every_game, replay
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.game_results import record_result
from leaderboards.results.models import PendingCheatCheck, RaceResult, Result
from leaderboards.results.race_results import finishes_of


def rebuild() -> Iterator[tuple[Game, BadEvent | None]]:
    """One game a transaction, so the site can stay up. Yields each with its fault, if any."""
    for game in every_game():
        yield game, _rebuild_game(game)
    for race in Race.objects.filter(dealt=True):
        _rebuild_race(race)


@transaction.atomic
def _rebuild_race(race: Race) -> None:
    """Its ratings go with the old result, and await being worked out again."""
    RaceResult.objects.filter(race=race).delete()
    finishes_of(current_race_state(race.id))


@transaction.atomic
def _rebuild_game(game: Game) -> BadEvent | None:
    # A move made meanwhile waits for this lock, and then writes its newer snapshot over ours.
    Snapshot.objects.select_for_update().filter(game=game).first()
    PendingResult.objects.filter(game=game).delete()
    try:
        history = replay(game)
        save_snapshot(game, history.state)
        if not history.state.ended:
            _withdraw(game)
        elif record_result(game, history).too_quick:
            # The pace may have been set lower since, and a held win needs its case.
            PendingCheatCheck.objects.get_or_create(game=game)
    except BadEvent as fault:
        quarantine(game, fault)
        _withdraw(game)
        return fault
    return None


def _withdraw(game: Game) -> None:
    if Result.objects.filter(game=game).delete()[0]:
        queue_game_for_ranking(game)
