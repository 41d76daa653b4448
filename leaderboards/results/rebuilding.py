"""Rebuilding snapshots and results from the logs."""

from collections.abc import Iterator
from operator import attrgetter

from django.db.models import Exists, OuterRef

from games.infra.background import short_transaction
from games.jobs.models import Job
from games.jobs.queue import in_bulk, retry
from games.log import BadEvent, GameState
from games.races.models import Race
from games.store.appending import RECORD_RESULT, save_snapshot
from games.store.models import Game, Quarantine, Snapshot
from games.store.quarantine import quarantine
from games.store.reading import every_game, replay
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.game_results import record_result, result_of
from leaderboards.results.models import Result
from leaderboards.results.race_results import repair_race

_progress = attrgetter("status", "seq", "at_ms", "moves", "cards_home", "score")
# These are copied from the deal's facts, or say when the result was recorded.
_NOT_FROM_THE_LOG = {"deal_difficulty", "par", "recorded_at"}
_from_the_log = attrgetter(
    *(one.attname for one in Result._meta.concrete_fields if one.name not in _NOT_FROM_THE_LOG)
)


def rebuild() -> Iterator[tuple[Game, BadEvent | None]]:
    """Yields each game and its error, if any. It writes only what differs, so no move waits."""
    for game in every_game():
        with in_bulk():
            error = None if _is_right(game) else _rebuild_game(game)
        yield game, error
    # A race that was called off before it began has no result to keep.
    played = Race.objects.filter(Exists(Game.objects.filter(competition=OuterRef("pk"))))
    for race_id in played.values_list("pk", flat=True):
        with in_bulk():
            repair_race(race_id)


def _is_right(game: Game) -> bool:
    """It takes no lock. A game that changes meanwhile looks wrong, and is then rebuilt."""
    try:
        history = replay(game)
        derived = _from_the_log(result_of(game, history)) if history.state.ended else None
    except BadEvent:
        return False
    stored = Game.objects.select_related("snapshot", "result", "quarantine").get(pk=game.pk)
    return (
        not hasattr(stored, "quarantine")
        and _has_snapshot_of(stored, history.state)
        and derived == (_from_the_log(stored.result) if hasattr(stored, "result") else None)
    )


def _has_snapshot_of(game: Game, state: GameState) -> bool:
    if (snapshot := getattr(game, "snapshot", None)) is None:
        return False
    times = game.idle_deadline(state), game.instant(state.at_ms)
    return (
        _progress(snapshot) == _progress(state)
        and (snapshot.idle_deadline, snapshot.last_event_at) == times
    )


@short_transaction()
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
