"""From an ended game to its one result."""

import logging

from django.db import DataError, IntegrityError, transaction

from games.daily.models import Attempt
from games.live.hub import Topic, hub
from games.log import BadEvent, GameState, Status
from games.store.faults import set_aside
from games.store.models import Game, Unsettled
from games.store.reading import replay
from leaderboards.results.models import Result

logger = logging.getLogger(__name__)


def settle_waiting_games() -> None:
    """Safe in every process at once, and after a crash at any point."""
    for game_id in Unsettled.objects.filter(fault="").values_list("game_id", flat=True):
        try:
            _settle_once(game_id)
        except (DataError, IntegrityError):
            logger.exception("Could not store the result of game %s", game_id)


@transaction.atomic
def _settle_once(game_id: str) -> None:
    # Whoever deletes the row settles the game, and a rollback puts the row back.
    claimed, _ = Unsettled.objects.filter(game_id=game_id, fault="").delete()
    if claimed:
        game = Game.objects.get(id=game_id)
        try:
            settle(game, replay(game).state)
        except BadEvent as fault:
            set_aside(game, fault)


def settle(game: Game, state: GameState) -> None:
    """Write the result of a replayed log. Raises `BadEvent`."""
    if not state.ended:
        raise BadEvent(state.seq + 1, "It is missing: the log stops before the game's end")
    if state.status is not Status.EXPIRED and state.at_ms > game.clock_ms(game.deadline(state)):
        raise BadEvent(state.seq, "It came after the game's deadline")
    Result(
        game=game,
        player_id=game.player_id,
        kind=game.kind,
        deal=state.deal,
        day=Attempt.objects.filter(game=game).values_list("daily_id", flat=True).first(),
        status=state.status.value,
        hinted=state.hinted,
        time_ms=state.at_ms,
        moves=state.moves,
        score=state.score,
        hash=state.hash,
        finished_at=game.instant(state.at_ms),
    ).save()
    transaction.on_commit(lambda: hub.announce(Topic.BOARDS))
