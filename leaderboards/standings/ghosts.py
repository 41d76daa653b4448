"""Recorded wins to race against. Only their pace is given, which the seal does not cover."""

import secrets
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from games.log import BadEvent, Status
from games.log.pace import Mark, pace
from games.players.models import Player
from games.store.models import Game, Kind
from games.store.reading import read_events
from games.visibility import is_sealed
from leaderboards.moderation.rulings import stands
from leaderboards.ranking.orders import Order
from leaderboards.results.models import Result
from leaderboards.standings.boards import daily_board, deal_board

_RECENT_WINS = 100


class Role(StrEnum):
    LEADER = "leader"
    MEDIAN = "median"
    OWN_BEST = "own_best"


class Ghost(NamedTuple):
    role: Role
    result: Result
    pace: list[Mark]


def ghosts_for(game: Game, viewer: Player | None) -> list[Ghost]:
    """One game stands once, in the first role that it has."""
    if game.kind == Kind.DAILY:
        board = daily_board(game.attempt.daily_id, Order.TIME)
    elif game.kind == Kind.PRACTICE:
        board = deal_board(game.deal, viewer)
    else:
        return []
    candidates = [
        (Role.OWN_BEST, board.standing_of(game.player)),
        (Role.LEADER, next(iter(board.page(1)), None)),
        (Role.MEDIAN, next(iter(board.page(1, board.total() // 2)), None)),
    ]
    ghosts: dict[str, Ghost] = {}
    for role, standing in candidates:
        if standing and (game_id := standing.result.game_id) not in (game.id, *ghosts):
            with suppress(BadEvent):
                ghosts[game_id] = Ghost(role, standing.result, pace(game_id, read_events(game_id)))
    return sorted(ghosts.values(), key=lambda ghost: ghost.result.time_ms)


def deal_with_ghosts(viewer: Player | None) -> int | None:
    """A deal that someone has won lately: if there is one, one that is new to the viewer."""
    wins = Result.objects.filter(stands(), status=Status.WON, hinted=False)
    deals = set(wins.order_by("-settled_at").values_list("deal", flat=True)[:_RECENT_WINS])
    seen = set(viewer.games.filter(deal__in=deals).values_list("deal", flat=True)) if viewer else ()
    shuffled = secrets.SystemRandom().sample(sorted(deals), len(deals))
    shuffled.sort(key=lambda deal: deal in seen)
    return next((deal for deal in shuffled if not is_sealed(deal, viewer)), None)
