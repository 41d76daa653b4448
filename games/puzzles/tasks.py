"""What a puzzle asks, with every answer to it. Judging a move is then a look-up."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b

from games.rules import Board, Line


class PuzzleKind(StrEnum):
    FINISH = "finish"
    """Win in so many moves, which are proved to be the fewest."""
    RESCUE = "rescue"
    """Keep the game winnable for so many moves, where most moves lose."""


@dataclass(frozen=True, slots=True)
class Task:
    kind: PuzzleKind
    line: Line
    """One solution."""
    answers: Mapping[str, int]
    """The fingerprint of every board that a solution passes, and the fewest moves that reach it."""

    @property
    def moves(self) -> int:
        return len(self.line.moves)


def fingerprint(board: Board) -> str:
    """The same for any order of the columns and cells."""
    columns = sorted("".join(column) for column in board.columns)
    cells = sorted(card for card in board.cells if card)
    return blake2b("-".join([*columns, *cells]).encode(), digest_size=8).hexdigest()
