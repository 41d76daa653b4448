"""Recording the result of an ended game, exactly once."""

import logging

from django.conf import settings
from django.db import DataError, IntegrityError, transaction

from games.daily.models import Attempt
from games.log import BadEvent, Status
from games.store.models import Game, PendingResult
from games.store.quarantine import quarantine
from games.store.reading import History, replay
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.models import PendingCheatCheck, Result
from leaderboards.scoring.cheat_detection import is_too_fast

logger = logging.getLogger(__name__)


def record_pending_results() -> None:
    """Safe to run in several processes at once, and after a crash at any point."""
    for game_id in PendingResult.objects.filter(fault="").values_list("game_id", flat=True):
        try:
            _record_once(game_id)
        except (DataError, IntegrityError):
            logger.exception("Could not store the result of game %s", game_id)


@transaction.atomic
def _record_once(game_id: str) -> None:
    # The process that deletes the row records the result. A rollback puts the row back.
    claimed, _ = PendingResult.objects.filter(game_id=game_id, fault="").delete()
    if claimed:
        game = Game.objects.get(id=game_id)
        try:
            result = record_result(game, replay(game))
        except BadEvent as error:
            quarantine(game, error)
        else:
            if _is_ranked_win(result):
                PendingCheatCheck.objects.get_or_create(game=game)


def record_result(game: Game, history: History) -> Result:
    """Write the result of a replayed log. Raises `BadEvent`."""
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
    days = Attempt.objects.filter(game=game).values_list("daily_id", flat=True)
    result = Result(
        game=game,
        player_id=game.player_id,
        kind=game.kind,
        deal=game.deal,
        variant=game.variant,
        day=days.first() if game.mode.one_attempt_per_day else None,
        status=state.status.value,
        hinted=state.hinted,
        review_pace=review_pace,
        time_ms=state.at_ms,
        moves=state.moves,
        score=state.score,
        hash=state.hash,
        finished_at=game.instant(state.at_ms),
    )
    result.too_fast = _is_ranked_win(result) and is_too_fast(
        moves_made=sum(event["type"] == "moved" for event in events),
        time_ms=state.at_ms,
        pace=review_pace,
    )
    return result


def _is_ranked_win(result: Result) -> bool:
    return result.mode.ranked and result.won and not result.hinted
