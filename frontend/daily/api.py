import datetime

from django.http import HttpRequest
from ninja import Router, Status
from typing_extensions import TypedDict

from frontend.api.conventions import TOKEN_IS_OPTIONAL, Body, Token, caller, errors, viewer_of
from frontend.table import schemas as game_schemas
from frontend.table.api import describe
from games.access import VisibleGame
from games.daily import attempts
from games.daily.days import parse_day
from games.daily.pars import daily_with_par
from games.solver import Difficulty

router = Router(tags=["Daily"])


class NewAttempt(Body):
    autoplay: bool = True


class Daily(TypedDict):
    """`my_game` is your attempt today. `my_earlier_game` is yesterday's, if it is still running.

    `par` and `difficulty` are null for the first seconds of a day.
    `par_proved` means that no win with auto-play on has fewer moves than `par`.
    """

    date: datetime.date
    closes_at: datetime.datetime
    playing: int
    finished: int
    my_game: str | None
    my_earlier_game: str | None
    par: int | None
    par_proved: bool
    difficulty: Difficulty | None


class ParLine(game_schemas.Line):
    """The shortest win that the solver found. `par` is its number of moves."""

    deal: int
    par: int
    difficulty: Difficulty


@router.get("/daily", response={200: Daily, **errors(401)}, openapi_extra=TOKEN_IS_OPTIONAL)
def get_daily(request: HttpRequest) -> Daily:
    """Today's daily. Fetching it does not start your attempt."""
    daily, turnout, attempt, earlier = attempts.overview(viewer_of(request))
    return Daily(
        date=daily.date,
        closes_at=daily.closes_at,
        playing=turnout.playing,
        finished=turnout.finished,
        my_game=attempt.game_id if attempt else None,
        my_earlier_game=earlier.id if earlier else None,
        par=daily.par,
        par_proved=bool(daily.par_proved),
        difficulty=Difficulty(daily.difficulty) if daily.difficulty else None,
    )


@router.get(
    "/daily/{date}/solution",
    response={200: ParLine, **errors(401, 403, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_daily_solution(request: HttpRequest, date: str) -> ParLine:
    """A day's par line. Returns 403 `sealed` while the day's deal is sealed to you.

    It returns 503 for the first seconds after the deal is drawn.
    """
    daily, line = daily_with_par(parse_day(date), viewer_of(request))
    difficulty = Difficulty(daily.difficulty)
    return ParLine(
        **game_schemas.line(line), deal=daily.deal, par=len(line.moves), difficulty=difficulty
    )


@router.post(
    "/daily/attempt",
    response={200: game_schemas.Game, 201: game_schemas.Game, **errors(401, 403, 409)},
    auth=Token(),
)
def start_daily_attempt(
    request: HttpRequest, body: NewAttempt = NewAttempt()
) -> Status[game_schemas.Game]:
    """Start your one ranked attempt and its clock (201), or get your existing attempt (200)."""
    player = caller(request)
    game, started = attempts.start_attempt(player, autoplay=body.autoplay)
    return Status(201 if started else 200, describe(VisibleGame.own(game)))
