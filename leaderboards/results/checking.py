"""The quick pass of `audit` and `rebuild`: which games agree with all that is derived from them.

It reads many games at once, and takes no lock. A game that changes meanwhile looks wrong, so the
commands take a closer look before they change anything.
"""

from collections.abc import Iterator
from operator import attrgetter

from games.log import BadEvent, GameState
from games.log.events import OUTAGE_DELAY
from games.log.history import progress_over_time
from games.store.models import Game
from games.store.reading import History, StoredLog, every_game, replay
from leaderboards.results.game_results import result_of
from leaderboards.results.models import Result
from leaderboards.results.race_results import contents_of, finish_from

_progress = attrgetter(
    "status", "seq", "at_ms", "moves", "cards_home", "score", "is_paused", "paused_ms"
)
# These are copied from the deal's facts, or say when the result was recorded.
_NOT_FROM_THE_LOG = {"deal_difficulty", "par", "recorded_at"}
_from_the_log = attrgetter(
    *(one.attname for one in Result._meta.concrete_fields if one.name not in _NOT_FROM_THE_LOG)
)


def check_games() -> Iterator[tuple[Game, bool]]:
    """Every game, and whether it is certain that nothing about it needs repair."""
    for game, stored in every_game(
        "attempt", "snapshot", "result", "quarantine", "finish__result__race"
    ):
        try:
            is_right = not hasattr(game, "quarantine") and _is_right(game, stored)
        except BadEvent:
            is_right = False
        yield game, is_right


def _is_right(game: Game, stored: StoredLog) -> bool:
    # Read first, because making a `Result` for the game replaces its `result`.
    recorded = _from_the_log(game.result) if hasattr(game, "result") else None
    history = replay(game, stored)
    derived = _from_the_log(result_of(game, history)) if history.state.ended else None
    return (
        derived == recorded
        and _has_snapshot_of(game, history.state)
        and _has_finish_of(game, history)
    )


def _has_snapshot_of(game: Game, state: GameState) -> bool:
    if (snapshot := getattr(game, "snapshot", None)) is None:
        return False
    times = game.idle_deadline(state), game.instant(state.real_ms)
    return (
        _progress(snapshot) == _progress(state)
        and (snapshot.idle_deadline, snapshot.last_event_at) == times
    )


def _has_finish_of(game: Game, history: History) -> bool:
    """True for a game with no finish.

    False if an outage delayed its last event, because its race's rating must then be checked too.
    """
    if (finish := getattr(game, "finish", None)) is None:
        return True
    if OUTAGE_DELAY in history.state.event or finish.result_id != game.competition_id:
        return False
    progress = progress_over_time(game.id, history.events)
    derived = finish_from(finish.result.race, history, progress)
    return contents_of([finish]) == contents_of([derived])
