import datetime
import re
from typing import Any, Literal

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from frontend.api.conventions import TOKEN_IS_OPTIONAL, Following, errors, viewer_of
from frontend.leaderboards.csv_export import ROWS_PER_FILE, leaderboard_as_csv
from frontend.pages.spreadsheets import Delimiter
from frontend.table import schemas as game_schemas
from games.daily.days import parse_day, parse_month, today
from games.daily.models import Daily
from games.play.ranked_deals import find_difficulty
from games.refusal import Malformed
from games.rules import FREECELL, Setup, find_variant, parse_deal_number
from leaderboards.boards import archive, reading, specs
from leaderboards.boards.models import DaySummary
from leaderboards.boards.specs import LeaderboardSpec, Period, Span, Streak
from leaderboards.scoring.orders import Order

router = Router(tags=["Leaderboards"])

_ROWS_PER_PAGE = 50
_MAX_ROWS_PER_PAGE = 1000


class LeaderboardQuery(BaseModel):
    limit: int | None = Field(
        None, ge=1, le=ROWS_PER_FILE, description="As JSON, 50 by default and at most 1,000."
    )
    offset: int = Field(0, ge=0, le=2**31 - 1)
    find_me: bool = Field(False, description="Go to the page that you are on.")
    format: Literal["json", "csv"] = "json"
    delimiter: Delimiter = Field("comma", description="What stands between the fields of CSV.")
    variant: str = FREECELL.key
    club: str = Field("", description="A club's id. Ranks are then counted among its members.")
    bots: bool = Field(False, description="List bots instead of people.")
    following: Following = False


class LeaderboardPage(TypedDict):
    """`me` is your own entry, even if it is on another page.

    A result appears a moment after its game ends.
    """

    total: int
    offset: int
    entries: list[game_schemas.LeaderboardEntry]
    me: game_schemas.LeaderboardEntry | None


class TimeDistribution(TypedDict):
    """A histogram of winning times. Its bins start at 0 and are `bin_ms` wide.

    The last bin has no upper limit.
    """

    median_ms: int
    bin_ms: int
    counts: list[int]


class ArchiveDay(TypedDict):
    date: datetime.date
    void: bool
    par: int | None
    winners: int
    leader: game_schemas.LeaderboardEntry | None
    spread: TimeDistribution | None


LeaderboardResponse = LeaderboardPage | StreamingHttpResponse

_ALSO_IN_CSV = {"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}}
_LEADERBOARD_ROUTE: dict[str, Any] = {
    "response": {200: LeaderboardPage, **errors(401, 404)},
    "openapi_extra": TOKEN_IS_OPTIONAL | _ALSO_IN_CSV,
}


@router.get("/daily/{date}/leaderboard", url_name="daily-leaderboard", **_LEADERBOARD_ROUTE)
def get_daily_leaderboard(
    request: HttpRequest, date: str, query: Query[LeaderboardQuery], by: Order = Order.TIME
) -> LeaderboardResponse:
    """One day's results. The date is written YYYY-MM-DD."""
    return _respond(request, specs.daily(parse_day(date), by), query)


@router.get("/deals/{deal}/leaderboard", url_name="deal-leaderboard", **_LEADERBOARD_ROUTE)
def get_deal_leaderboard(
    request: HttpRequest, deal: str, query: Query[LeaderboardQuery], by: Order = Order.TIME
) -> LeaderboardResponse:
    """Each player's best practice game on a deal."""
    return _respond(request, specs.deal(Setup.from_deal(parse_deal_number(deal)), by), query)


@router.get("/leaderboards/solo", url_name="solo-leaderboard", **_LEADERBOARD_ROUTE)
def get_solo_leaderboard(
    request: HttpRequest,
    query: Query[LeaderboardQuery],
    by: Literal["time", "score"] = "time",
    period: Period = Period.ALL,
    difficulty: game_schemas.DifficultyKey | None = None,
) -> LeaderboardResponse:
    """Each player's best solo game. A game with a chosen difficulty is listed only under it."""
    level = find_difficulty(difficulty) if difficulty else None
    return _respond(request, specs.solo(period, today(), Order(by), difficulty=level), query)


@router.get("/leaderboards/season/{month}", url_name="month-leaderboard", **_LEADERBOARD_ROUTE)
def get_season_leaderboard(
    request: HttpRequest, month: str, query: Query[LeaderboardQuery]
) -> LeaderboardResponse:
    """Points from a month's dailies. The month is written YYYY-MM."""
    return _respond(request, specs.monthly(parse_month(month)), query)


@router.get("/leaderboards/streaks", url_name="streak-leaderboard", **_LEADERBOARD_ROUTE)
def get_streak_leaderboard(
    request: HttpRequest,
    query: Query[LeaderboardQuery],
    of: Streak = Streak.DAILY,
    span: Span = Span.CURRENT,
) -> LeaderboardResponse:
    """Streaks of dailies, solo games or strict games won in a row."""
    return _respond(request, specs.streaks(of, span), query)


@router.get("/leaderboards/ratings", url_name="rating-leaderboard", **_LEADERBOARD_ROUTE)
def get_rating_leaderboard(
    request: HttpRequest, query: Query[LeaderboardQuery]
) -> LeaderboardResponse:
    """Ratings from public races. Players with fewer than ten races are listed last."""
    return _respond(request, specs.RATINGS, query)


@router.get("/archive/{month}", response={200: list[ArchiveDay], **errors(404)})
def get_archive(request: HttpRequest, month: str) -> list[ArchiveDay]:
    """A month's dailies, the latest first, each with the distribution of its winning times.

    The month is written YYYY-MM.
    """
    return [_day(*day) for day in archive.dailies_of(parse_month(month))]


def _day(daily: Daily, summary: DaySummary, void: bool) -> ArchiveDay:
    first = summary.leader and reading.LeaderboardRow(1, summary.leader, summary.leader.time_ms, 1)
    return ArchiveDay(
        date=daily.date,
        void=void,
        par=daily.par,
        winners=summary.winners,
        leader=game_schemas.entry(first, summary.winners) if first else None,
        spread=summary.spread,
    )


def _respond(
    request: HttpRequest, spec: LeaderboardSpec, query: LeaderboardQuery
) -> LeaderboardResponse:
    in_csv = query.format == "csv"
    limit = query.limit or (ROWS_PER_FILE if in_csv else _ROWS_PER_PAGE)
    if limit > _MAX_ROWS_PER_PAGE and not in_csv:
        raise Malformed(f'"limit": A page has at most {_MAX_ROWS_PER_PAGE:,} entries')
    viewer = viewer_of(request)
    variant = find_variant(query.variant or FREECELL.key)
    leaderboard = reading.find_leaderboard(
        spec, viewer, variant, query.club, bots=query.bots, following=query.following
    )
    if in_csv:
        # The name comes from the URL, because a sealed leaderboard has no name and must look like
        # any other.
        path = request.path.removeprefix("/api/v1/")
        name = re.sub(r"[^0-9a-z]+", "-", path if variant == FREECELL else f"{path}/{variant.key}")
        table = leaderboard.table(limit, query.offset, viewer if query.find_me else None)
        return leaderboard_as_csv(request, table, name, query.delimiter)
    found = leaderboard.excerpt(viewer, limit, query.offset, find_me=query.find_me)
    return LeaderboardPage(
        total=found.total,
        offset=found.offset,
        entries=[game_schemas.entry(row, found.total) for row in found.rows],
        me=game_schemas.entry(found.mine, found.total) if found.mine else None,
    )
