from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import Field

from frontend.api.conventions import (
    TOKEN_IS_OPTIONAL,
    Body,
    EmptyBody,
    Token,
    caller,
    errors,
    viewer_of,
)
from frontend.http.handler import client_ip
from frontend.puzzles import schemas
from frontend.table import schemas as game_schemas
from frontend.table.api import describe
from games.access import VisibleGame
from games.players.models import Player
from games.players.rate_limits import count_start
from games.puzzles import models
from games.puzzles.of_the_day import todays_puzzle
from games.puzzles.tasks import PuzzleKind
from games.puzzles.tries import find_puzzle, first_try_solved, none_ready, start_try
from leaderboards.puzzles.choosing import start_next

router = Router(tags=["Puzzles"])


class NextPuzzle(Body):
    # A strict field takes no JSON text for an enum.
    kind: Annotated[PuzzleKind, Field(strict=False)] | None = None


class Puzzle(game_schemas.PuzzleSummary):
    """`solved` is about the caller's first try, and is null until that has been decided."""

    board: game_schemas.Board
    solved: bool | None


@router.post(
    "/puzzles/next", response={201: game_schemas.Game, **errors(401, 403, 429)}, auth=Token()
)
def start_next_puzzle(
    request: HttpRequest, body: NextPuzzle = NextPuzzle()
) -> Status[game_schemas.Game]:
    """Start a puzzle that is new to you and near your rating, and give up your open one.

    Returns 503 while none is ready, and then gives up nothing.
    """
    player = caller(request)
    count_start(player.id, client_ip(request))
    return Status(201, describe(VisibleGame.own(start_next(player, body.kind).game)))


@router.get(
    "/puzzles/daily", response={200: Puzzle, **errors(401)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def get_daily_puzzle(request: HttpRequest) -> Puzzle:
    """The puzzle of the day. Returns 503 while the site has no puzzle."""
    if (puzzle := todays_puzzle()) is None:
        raise none_ready()
    return _describe(puzzle, viewer_of(request))


@router.get(
    "/puzzles/{puzzle_id}",
    response={200: Puzzle, **errors(401, 403, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_puzzle(request: HttpRequest, puzzle_id: str) -> Puzzle:
    """A puzzle, and whether you solved it at the first try."""
    return _describe(find_puzzle(puzzle_id), viewer_of(request))


@router.post(
    "/puzzles/{puzzle_id}/tries",
    response={201: game_schemas.Game, **errors(401, 403, 404, 429)},
    auth=Token(),
)
def start_puzzle(
    request: HttpRequest, puzzle_id: str, body: EmptyBody = EmptyBody()
) -> Status[game_schemas.Game]:
    """Start a try at this puzzle, or get your open one. Only your first try is rated."""
    player, puzzle = caller(request), find_puzzle(puzzle_id)
    count_start(player.id, client_ip(request))
    return Status(201, describe(VisibleGame.own(start_try(player, puzzle).game)))


def _describe(puzzle: models.Puzzle, viewer: Player | None) -> Puzzle:
    return Puzzle(
        **schemas.summary(puzzle),
        board=game_schemas.board(puzzle.setup.board),
        solved=first_try_solved(puzzle, viewer),
    )
