"""Recording the result of an ended game, exactly once."""

import logging
from contextlib import suppress
from functools import cache

from django.conf import settings
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.daily.attempts import day_of
from games.infra.bulk import Rows, insert
from games.log import BadEvent, Status
from games.store.models import Game, PendingResult
from games.store.quarantine import quarantine
from games.store.reading import History
from games.store.summaries import replay_and_summarize
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.models import PendingCheatCheck, Result
from leaderboards.scoring.cheat_detection import is_too_fast

logger = logging.getLogger(__name__)

_BATCH_SIZE = 100


def record_pending_results() -> bool:
    """Record one batch, and return whether more may be waiting.

    Safe to run in several processes at once, and after a crash at any point.
    """
    recorded = False
    for game in (batch := _games_awaiting_results()):
        try:
            _record_once(game)
            recorded = True
        except (DataError, IntegrityError):
            logger.exception("Could not store the result of game %s", game.id)
    return recorded and len(batch) == _BATCH_SIZE


def _games_awaiting_results() -> QuerySet[Game]:
    pending = PendingResult.objects.filter(fault="").values("game_id")
    games = Game.objects.filter(id__in=pending).select_related("player", "attempt", "racer")
    return games[:_BATCH_SIZE]


def _record_once(game: Game) -> None:
    replayed = cache(lambda: replay_and_summarize(game).history)
    if connection.vendor == "sqlite":
        # There, a transaction blocks every move. Elsewhere, the claim comes first, so that only
        # one of the processes replays the log.
        with suppress(BadEvent):
            replayed()
    with transaction.atomic():
        # The process that deletes the row records the result. A rollback puts the row back.
        claimed, _ = PendingResult.objects.filter(game_id=game.id, fault="").delete()
        if claimed:
            try:
                result = result_of(game, replayed(), settings.FREECELL_REVIEW_PACE)
            except BadEvent as error:
                quarantine(game, error)
            else:
                _store_new(result)


def _store_new(result: Result) -> None:
    result.recorded_at = timezone.now()
    checks = [(result.game_id,)] if _is_checked(result) else []
    insert(
        Rows.of(result)._replace(replace=True),
        Rows(PendingCheatCheck, ("game",), checks, replace=True),
        savepoint=False,
    )
    queue_game_for_ranking(result.game, is_new=True)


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
