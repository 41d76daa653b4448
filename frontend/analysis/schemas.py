"""A position's analysis, as the route and the socket give it."""

from typing_extensions import TypedDict

from frontend.table import schemas as game_schemas
from games.analysis import positions
from games.solver import Verdict


class JudgedMove(game_schemas.Move):
    """`verdict` is on the position after the move."""

    verdict: Verdict


class Analysis(TypedDict):
    """`line` is the shortest win that was found, and `optimal` says that none is shorter.

    `moves` has every legal move. Of several empty cells or columns, the first stands for all.

    A verdict is `unknown` if the solver's budget ran out. `line` is null if no win was found, and
    `optimal` counts moves with auto-play on.
    """

    verdict: Verdict
    line: game_schemas.Line | None
    optimal: bool
    moves: list[JudgedMove]


def analysis(found: positions.Analysis) -> Analysis:
    return Analysis(
        verdict=found.verdict,
        line=game_schemas.line(found.line) if found.line else None,
        optimal=found.optimal,
        moves=[
            JudgedMove(card=move.card, to=move.to, verdict=verdict)
            for move, verdict in found.moves.items()
        ],
    )
