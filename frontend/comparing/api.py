"""Two games on one deal, compared."""

from django.http import HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from frontend.api.conventions import TOKEN_IS_OPTIONAL, errors, viewer_of
from frontend.reviews import schemas as time_schemas
from frontend.table import schemas
from games.access import find_game
from leaderboards.comparing import comparisons

router = Router(tags=["Games"])


class ComparedGame(TypedDict):
    """`parting_move` is its first kept move that the other game did not make, if it has one."""

    id: str
    player: schemas.Player
    won: bool
    time_ms: int
    moves: int
    pace: list[list[int]]
    time: time_schemas.Timing
    parting_move: schemas.Move | None


class Stretch(time_schemas.Split):
    """The part of both games that ends at a split or, if `cards_home` is 0, at the first move.

    `lost_ms` is how much longer the first game took over it, and is negative for a gain.
    """

    lost_ms: int | None


class Comparison(TypedDict):
    """Both `games` begin with the same `same_moves` kept moves."""

    games: list[ComparedGame]
    same_moves: int
    stretches: list[Stretch]


@router.get(
    "/games/{game_id}/compare/{other_id}",
    response={200: Comparison, **errors(400, 401, 403, 404, 409)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_game_comparison(request: HttpRequest, game_id: str, other_id: str) -> Comparison:
    """Where two ended games on one deal part, and where the first gained and lost time."""
    viewer = viewer_of(request)
    found = comparisons.compare(find_game(game_id, viewer), find_game(other_id, viewer))
    return Comparison(
        games=list(map(_compared_game, found.games)),
        same_moves=found.same_moves,
        stretches=[
            Stretch(**time_schemas.split(split), lost_ms=lost_ms)
            for split, lost_ms in found.stretches
        ],
    )


def _compared_game(compared: comparisons.Compared) -> ComparedGame:
    game, log, timing, parting = compared
    return ComparedGame(
        id=game.id,
        player=schemas.player(game.player),
        won=log.state.board.won,
        time_ms=log.state.at_ms,
        moves=log.state.moves,
        pace=list(map(list, log.summary.progress)),
        time=time_schemas.timing(timing),
        parting_move=schemas.move(parting.move) if parting else None,
    )
