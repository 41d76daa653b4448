"""The JSON of puzzles that routes and sockets share."""

from typing_extensions import TypedDict

from frontend.table import schemas as game_schemas
from games.puzzles.judging import Judge, LineStatus
from games.puzzles.models import Puzzle
from games.puzzles.tasks import PuzzleKind
from leaderboards.puzzles.rating import skill_of_puzzle


class Judgement(TypedDict):
    standing: LineStatus
    moves_left: int
    undo: int
    solved: bool | None
    solution: game_schemas.Line | None


def summary(puzzle: Puzzle) -> game_schemas.PuzzleSummary:
    return game_schemas.PuzzleSummary(
        id=puzzle.id,
        kind=PuzzleKind(puzzle.kind),
        moves=puzzle.moves,
        rating=skill_of_puzzle(puzzle).points,
    )


def judgement(judge: Judge, *, ended: bool) -> Judgement:
    """The solution is given only once the game has ended, so that it cannot help a first try."""
    return Judgement(
        standing=judge.standing,
        moves_left=judge.moves_left,
        undo=judge.moves_to_undo,
        solved=judge.outcome.solved if judge.outcome else None,
        solution=game_schemas.line(judge.task.line) if ended else None,
    )
