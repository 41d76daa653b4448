"""An ended game's review."""

from datetime import datetime
from typing import NotRequired

from django.http import HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from frontend.api.conventions import (
    TOKEN_IS_OPTIONAL,
    errors,
    viewer_of,
)
from frontend.http.handler import reviewer
from frontend.reviews import schemas as time_schemas
from frontend.table import schemas
from games.access import VisibleGame, find_game
from games.analysis import review_jobs
from games.log.history import KeptMove
from games.solver import Verdict
from games.watching import reviews
from leaderboards.comparing.time_reviews import review_time

router = Router(tags=["Games"])


class MoveCost(TypedDict):
    """`before` and `after` are the lengths of the shortest wins found before and after a move.

    If the move `wasted` any moves, `better` is the first of the shorter win.
    """

    before: int
    after: int
    wasted: int
    better: schemas.Move | None


class TimedMove(schemas.Move):
    """A kept move: one that was not undone.

    `spent_ms` is the time since the previous kept move, and `undone` counts the moves that were
    undone in that time. Only a win's moves have a `cost`.
    """

    seq: int
    spent_ms: int
    undone: int
    cost: NotRequired[MoveCost]


class TimeReview(time_schemas.Timing):
    """Where the time went, as for a comparison, with the splits at 13, 26 and 39 cards home.

    They are against the game `rival`: the shared win that this one was started from, or else its
    player's fastest other win on a practised deal, or else the fastest other win of all.
    """

    splits: list[time_schemas.Split]
    rival: str | None


class Review(TypedDict):
    """`verdict` says whether the last position could be won.

    `losing_move` is a position in `moves`, counted from 1, and `saving_move` would have kept the
    game winnable in its place. If the game was not won, `saving_line` wins from the position
    after `last_winnable` moves.

    While the deal of your own attempt is sealed to you, the review has none of the solver's moves,
    and `sealed_until` says when it will.
    """

    time: TimeReview
    moves: list[TimedMove]
    verdict: Verdict
    losing_move: int | None
    saving_move: schemas.Move | None
    last_winnable: int | None
    saving_line: schemas.Line | None
    solver: schemas.Line | None
    sealed_until: datetime | None


@router.get(
    "/games/{game_id}/review",
    response={200: Review, **errors(401, 403, 404, 409)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game_review(request: HttpRequest, game_id: str) -> Review:
    """An ended game with the solver's analysis. The first request can take a few seconds."""
    visible = find_game(game_id, viewer := viewer_of(request))
    found = reviews.review_game(visible, reviewer(request, viewer))
    return Review(
        time=_time_review(visible),
        moves=list(map(_timed_move, found.moves, found.costs)),
        verdict=found.loss.verdict,
        losing_move=found.loss.losing_move,
        saving_move=schemas.move(found.saving_move) if found.saving_move else None,
        last_winnable=found.loss.last_winnable,
        saving_line=schemas.line(found.saving_line) if found.saving_line else None,
        solver=schemas.line(found.solver_line) if found.solver_line else None,
        sealed_until=found.sealed_until,
    )


@router.get(
    "/games/{game_id}/time",
    response={200: TimeReview, **errors(401, 403, 404, 409)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game_time(request: HttpRequest, game_id: str) -> TimeReview:
    """Only the review's `time`, which does not wait for the solver."""
    return _time_review(find_game(game_id, viewer_of(request)))


def _time_review(visible: VisibleGame) -> TimeReview:
    timing, rival, splits = review_time(visible, reviews.ended_log(visible))
    return TimeReview(
        **time_schemas.timing(timing),
        splits=list(map(time_schemas.split, splits)),
        rival=rival.result.game_id if rival else None,
    )


def _timed_move(kept: KeptMove, cost: review_jobs.MoveCost | None) -> TimedMove:
    move, seq, spent_ms, undone = kept
    timed = TimedMove(card=move.card, to=move.to, seq=seq, spent_ms=spent_ms, undone=undone)
    if cost:
        better = schemas.move(cost.better) if cost.better else None
        timed["cost"] = MoveCost(
            before=cost.before, after=cost.after, wasted=cost.wasted, better=better
        )
    return timed
