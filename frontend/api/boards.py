from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from frontend import shapes
from frontend.api.conventions import TOKEN_IS_OPTIONAL, errors, viewer_of
from games.daily.days import parse_day
from games.players.models import Player
from games.rules import parse_deal_number
from leaderboards.ranking.orders import Order
from leaderboards.standings.boards import Leaderboard, daily_board, practice_board

router = Router(tags=["Leaderboards"])


class Paging(BaseModel):
    by: Order = Order.TIME
    limit: int = Field(50, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=2**31 - 1)


class LeaderboardPage(TypedDict):
    """`me` is the caller's own entry, on whichever page it stands."""

    total: int
    entries: list[shapes.Entry]
    me: shapes.Entry | None


_RESPONSES = {200: LeaderboardPage, **errors(401, 404)}


@router.get("/daily/{date}/leaderboard", response=_RESPONSES, openapi_extra=TOKEN_IS_OPTIONAL)
def daily_leaderboard(request: HttpRequest, date: str, paging: Query[Paging]) -> LeaderboardPage:
    """One day's results. The date is written YYYY-MM-DD."""
    return _page(daily_board(parse_day(date), paging.by), paging, viewer_of(request))


@router.get("/deals/{deal}/leaderboard", response=_RESPONSES, openapi_extra=TOKEN_IS_OPTIONAL)
def deal_leaderboard(request: HttpRequest, deal: str, paging: Query[Paging]) -> LeaderboardPage:
    """Each player's best practice game on a deal."""
    viewer = viewer_of(request)
    return _page(practice_board(parse_deal_number(deal), paging.by, viewer), paging, viewer)


def _page(board: Leaderboard, paging: Paging, viewer: Player | None) -> LeaderboardPage:
    mine = board.standing_of(viewer)
    return LeaderboardPage(
        total=board.total(),
        entries=[shapes.entry(standing) for standing in board.page(paging.limit, paging.offset)],
        me=shapes.entry(mine) if mine else None,
    )
