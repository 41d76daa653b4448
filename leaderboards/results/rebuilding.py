"""Rebuilding snapshots and results from the logs."""

from collections.abc import Iterator

from django.db import transaction

from games.jobs.models import Job
from games.jobs.queue import retry
from games.log import BadEvent
from games.races.models import Race
from games.races.starting import current_race_state
from games.store.appending import RECORD_RESULT, save_snapshot
from games.store.models import Game, Quarantine, Snapshot
from games.store.quarantine import quarantine
from games.store.reading import every_game, replay
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.game_results import record_result
from leaderboards.results.models import RaceResult, Result
from leaderboards.results.race_results import finishes_of


def rebuild() -> Iterator[tuple[Game, BadEvent | None]]:
    """One transaction per game, so the site can stay up. Yields each game and its error, if any."""
    for game in every_game():
        yield game, _rebuild_game(game)
    for race in Race.objects.filter(dealt=True):
        _rebuild_race(race)


@transaction.atomic
def _rebuild_race(race: Race) -> None:
    """The race's ratings are deleted with the old result, and queued to be computed again."""
    RaceResult.objects.filter(race=race).delete()
    finishes_of(current_race_state(race.id))


@transaction.atomic
def _rebuild_game(game: Game) -> BadEvent | None:
    # A move made meanwhile waits for this lock, and then writes its newer snapshot over ours.
    Snapshot.objects.select_for_update().filter(game=game).first()
    # A new win is left to its job, which also decides whether to hold it.
    is_new = retry(Job.objects.filter(kind=RECORD_RESULT, key=game.id)) > 0
    Quarantine.objects.filter(game=game).delete()
    try:
        history = replay(game)
        save_snapshot(game, history.state)
        if not history.state.ended:
            _delete_result(game)
        elif not is_new:
            record_result(game, history)
    except BadEvent as error:
        quarantine(game, error)
        _delete_result(game)
        return error
    return None


def _delete_result(game: Game) -> None:
    if Result.objects.filter(game=game).delete()[0]:
        queue_game_for_ranking(game)
