"""Recording the result of an ended game, exactly once."""

from typing import NamedTuple

from django.dispatch import Signal
from django.utils import timezone

from games.daily.attempts import day_of
from games.infra.bulk import Rows, insert
from games.jobs.handlers import Failure, Work
from games.jobs.queue import enqueue, in_one_statement
from games.log import BadEvent, Status
from games.modes import MODES
from games.store.models import Game
from games.store.quarantine import quarantine
from games.store.reading import History
from games.store.summaries import replay_and_summarize
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.models import Result
from leaderboards.scoring.cheat_detection import SelfTimed, self_timed_moves
from leaderboards.scoring.copied_lines import FEWEST_STEPS

CHECK_WIN = "check_win"
"""The job that looks for signs of cheating in a ranked win. Its key is the game's id.

Its detail is the `FREECELL_REVIEW_PACE` of the server that took the last move, if that is known.
"""
COMPARE_LINE = "compare_line"
"""The same for any other game whose moves a ranked win could copy."""

recording_win = Signal()
"""Sent with `win`, a `NewWin`, in the transaction that first records a person's ranked win."""


class NewWin(NamedTuple):
    game: Game
    moves_made: int
    """Undone ones included."""
    time_ms: int
    review_pace: float
    """`FREECELL_REVIEW_PACE` of the server that took the last move."""
    self_timed: SelfTimed = SelfTimed()


class Verified(NamedTuple):
    game: Game
    result: Result | BadEvent
    """Unsaved, or why there is none."""
    new_win: NewWin | None
    review_pace: str = ""


def verify_ended_game(work: Work) -> Verified:
    game = Game.objects.select_related("player", "attempt", "racer").get(id=work.key)
    if game.kind not in MODES:
        raise Failure(f"This version does not know the kind of game {game.kind!r}")
    try:
        history = replay_and_summarize(game).history
        result = result_of(game, history)
    except BadEvent as error:
        # The snapshot stands in for the log, or repairing the log would rank the win unjudged.
        snapshot = game.snapshot
        is_win = snapshot.status == Status.WON and _is_ranked_person(game)
        win = _new_win(work, game, snapshot.moves, snapshot.at_ms) if is_win else None
        return Verified(game, error, win)
    moves_made = sum(event["type"] == "moved" for event in history.events)
    win = _new_win(work, game, moves_made, result.time_ms) if is_checked(result) else None
    win = win and win._replace(self_timed=self_timed_moves(history.events))
    return Verified(game, result, win, max(work.details))


def store_new_result(verified: Verified) -> None:
    game, result, new_win, pace = verified
    if new_win:
        recording_win.send(Result, win=new_win)
    if isinstance(result, BadEvent):
        quarantine(game, result)
        return
    result.recorded_at = timezone.now()
    insert(Rows.of(result)._replace(replace=True), savepoint=False)
    with in_one_statement():
        queue_game_for_ranking(game, is_new=True)
        if is_checked(result):
            enqueue(CHECK_WIN, game.id, detail=pace)
        elif game.deal and result.moves >= FEWEST_STEPS:
            enqueue(COMPARE_LINE, game.id, detail=pace)


def record_result(game: Game, history: History) -> Result:
    """Write the result of a replayed log again. Raises `BadEvent`."""
    result = result_of(game, history)
    result.save()
    queue_game_for_ranking(game)
    return result


def result_of(game: Game, history: History) -> Result:
    """The unsaved result of a replayed log. Raises `BadEvent`."""
    state = history.state
    if not state.ended:
        raise BadEvent(state.seq + 1, "It is missing: the log stops before the game's end")
    if state.status is not Status.EXPIRED and state.real_ms > game.clock_ms(game.deadline(state)):
        raise BadEvent(state.seq, "It came after the game's deadline")
    return Result(
        game=game,
        player_id=game.player_id,
        kind=game.kind,
        deal=game.deal,
        # A position has no deal to measure.
        deal_difficulty=None if game.deal else "",
        variant=game.variant,
        day=day_of(game),
        status=state.status.value,
        hinted=state.hinted,
        paused=state.was_paused,
        time_ms=state.at_ms,
        moves=state.moves,
        score=state.score,
        hash=state.hash,
        finished_at=game.instant(state.real_ms),
    )


def _new_win(work: Work, game: Game, moves_made: int, time_ms: int) -> NewWin | None:
    """None if the job has no pace, which means that it only replaces a lost result."""
    pace = max(work.details)
    return NewWin(game, moves_made, time_ms, float(pace)) if pace else None


def is_checked(result: Result) -> bool:
    """Only a person's ranked win can be held or flagged."""
    return result.won and not result.hinted and _is_ranked_person(result.game)


def _is_ranked_person(game: Game) -> bool:
    return game.mode.ranked and not game.player.is_bot
