"""From an ended game to its one result."""

import logging
from functools import partial

from django.conf import settings
from django.db import DataError, IntegrityError, transaction

from games.daily.models import Attempt
from games.live.hub import Topic, hub
from games.log import BadEvent, Status
from games.races.models import Racer
from games.store.faults import set_aside
from games.store.models import Game, Unsettled
from games.store.reading import History, replay
from leaderboards.ranking.signs import is_too_quick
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
            settle(game, replay(game))
        except BadEvent as fault:
            set_aside(game, fault)


def settle(game: Game, history: History) -> None:
    """Write the result of a replayed log. Raises `BadEvent`."""
    state = history.state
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
        too_quick=game.ranked and _is_too_quick(history),
        time_ms=state.at_ms,
        moves=state.moves,
        score=state.score,
        hash=state.hash,
        finished_at=game.instant(state.at_ms),
    ).save()
    announce_change(game)


def announce_change(game: Game) -> None:
    """Tell the boards, and the game's race if it has one, once the transaction has committed."""
    transaction.on_commit(partial(hub.announce, Topic.BOARDS))
    for race_id in Racer.objects.filter(game=game).values_list("race_id", flat=True):
        transaction.on_commit(partial(hub.announce, Topic.RACE, race_id))


def _is_too_quick(history: History) -> bool:
    events, state = history
    moves_made = sum(event["type"] == "moved" for event in events)
    on_a_board = state.status is Status.WON and not state.hinted
    pace = settings.FREECELL_REVIEW_PACE
    return on_a_board and is_too_quick(moves_made=moves_made, time_ms=state.at_ms, pace=pace)
