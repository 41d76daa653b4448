"""Recording the result of an ended game, exactly once."""

from django.conf import settings
from django.utils import timezone

from games.daily.attempts import day_of
from games.infra.bulk import Rows, insert
from games.jobs.handlers import Failure, Work
from games.jobs.queue import job_rows
from games.log import BadEvent, Status
from games.modes import MODES
from games.store.models import Game
from games.store.quarantine import quarantine
from games.store.reading import History
from games.store.summaries import replay_and_summarize
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.models import Result
from leaderboards.scoring.cheat_detection import is_too_fast

CHECK_WIN = "check_win"
"""The job that looks for signs of cheating in a ranked win. Its key is the game's id."""


def verify_ended_game(work: Work) -> tuple[Game, Result | BadEvent]:
    """The game and its unsaved result, or why it has none, for `store_new_result`."""
    game = Game.objects.select_related("player", "attempt", "racer").get(id=work.key)
    if game.kind not in MODES:
        raise Failure(f"This version does not know the kind of game {game.kind!r}")
    try:
        history = replay_and_summarize(game).history
        return game, result_of(game, history, settings.FREECELL_REVIEW_PACE)
    except BadEvent as error:
        return game, error


def store_new_result(verified: tuple[Game, Result | BadEvent]) -> None:
    game, result = verified
    if isinstance(result, BadEvent):
        quarantine(game, result)
        return
    result.recorded_at = timezone.now()
    checks = job_rows(CHECK_WIN, [game.id] if _is_checked(result) else [])
    insert(Rows.of(result)._replace(replace=True), checks, savepoint=False)
    queue_game_for_ranking(game, is_new=True)


def record_result(game: Game, history: History) -> Result:
    """Write the result of a replayed log again. Raises `BadEvent`."""
    result = result_of(game, history, settings.FREECELL_REVIEW_PACE)
    result.save()
    queue_game_for_ranking(game)
    return result


def result_of(game: Game, history: History, review_pace: float) -> Result:
    """The unsaved result of a replayed log. Raises `BadEvent`."""
    events, state = history
    if not state.ended:
        raise BadEvent(state.seq + 1, "It is missing: the log stops before the game's end")
    if state.status is not Status.EXPIRED and state.at_ms > game.clock_ms(game.deadline(state)):
        raise BadEvent(state.seq, "It came after the game's deadline")
    result = Result(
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
        review_pace=review_pace,
        time_ms=state.at_ms,
        moves=state.moves,
        score=state.score,
        hash=state.hash,
        finished_at=game.instant(state.at_ms),
    )
    result.too_fast = _is_checked(result) and is_too_fast(
        moves_made=sum(event["type"] == "moved" for event in events),
        time_ms=state.at_ms,
        pace=review_pace,
    )
    return result


def _is_checked(result: Result) -> bool:
    """Only a person's ranked win can be held for its pace, or flagged."""
    return result.mode.ranked and result.won and not (result.hinted or result.game.player.is_bot)
