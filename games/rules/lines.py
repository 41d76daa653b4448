"""A line of play: a board, and moves from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.autoplay import Turn, board_after_turn, take_turn
from games.rules.board import Board
from games.rules.cards import Card
from games.rules.moves import Move, known_move
from games.rules.variants import HOME

EMPTY_COLUMN, EMPTY_CELL = "column", "cell"


class Step(NamedTuple):
    """A move that holds for any order of the columns and cells."""

    card: Card
    onto: Card | str
    """A card in a column, `HOME`, `EMPTY_COLUMN` or `EMPTY_CELL`."""


@dataclass(frozen=True, slots=True)
class Line:
    start: Board
    moves: tuple[Move, ...]
    autoplay: bool = True
    """The setting with which the moves are to be played."""

    def turns(self) -> Iterator[Turn]:
        """What each move leads to. Raises `IllegalMove`."""
        board = self.start
        for move in self.moves:
            turn = take_turn(board, move, autoplay=self.autoplay)
            board = turn.board
            yield turn

    def boards(self) -> list[Board]:
        """The start, and the board after each move."""
        return [self.start, *(turn.board for turn in self.turns())]

    def written_out(self) -> "Line":
        """The same line for playing with auto-play off."""
        moves = []
        for move, turn in zip(self.moves, self.turns(), strict=True):
            moves += [move, *(Move(card, HOME) for card in turn.auto)]
        return Line(self.start, tuple(moves), autoplay=False)

    def resumed_at(self, board: Board) -> "Line | None":
        """The rest of the line, if it passes `board` with the columns and cells in any order."""
        if board.variant != self.start.variant:
            return None
        # Search from the end, so that a line which passes the board twice skips the loop.
        for done, passed in reversed(list(enumerate(self.boards()))):
            if set(passed.columns) == set(board.columns) and set(passed.cells) == set(board.cells):
                places = dict(
                    zip(_places_by_content(passed), _places_by_content(board), strict=True)
                )
                rest = tuple(
                    Move(move.card, places[move.to], board.variant) for move in self.moves[done:]
                )
                return Line(board, rest, self.autoplay)
        return None


def follow_steps(start: Board, steps: list[Step]) -> tuple[Line, Board]:
    """Play them with auto-play on. Returns their line and its last board. Raises `IllegalMove`."""
    board, moves = start, []
    for step in steps:
        move = move_for(board, step)
        board = board_after_turn(board, move, True, [])
        moves.append(move)
    return Line(start, tuple(moves)), board


def move_for(board: Board, step: Step) -> Move:
    """Of empty cells and columns, it takes the leftmost."""
    variant, (card, onto) = board.variant, step
    place: str | None = HOME
    if isinstance(onto, Card):
        place = board.exposed_at(onto)
    elif onto == EMPTY_CELL:
        place = variant.cell_places[board.cells.index(None)]
    elif onto == EMPTY_COLUMN:
        place = variant.column_places[board.columns.index(())]
    return known_move(card, str(place), variant)


def _places_by_content(board: Board) -> list[str]:
    cells = sorted(board.variant.cell_places, key=lambda place: board.cell(place) or "")
    return [*sorted(board.variant.column_places, key=board.column), *cells, HOME]
