"""What may move where. Every refusal names the way out."""

from dataclasses import dataclass
from itertools import pairwise

from games.refusal import Malformed, Refusal, excerpt
from games.rules.board import Board, carry
from games.rules.cards import KING, Card, rank_label
from games.rules.places import CELLS, COLUMNS, HOME, PLACES


class IllegalMove(Refusal):
    """A real card and a real place, but the rules forbid the move."""


@dataclass(frozen=True, slots=True, init=False)
class Move:
    """A card and a destination. The card says where it starts and what goes with it."""

    card: Card
    to: str

    def __init__(self, card: object, to: object) -> None:
        object.__setattr__(self, "card", Card(card))
        if to not in PLACES:
            raise Malformed(
                f'{excerpt(to)} is not a place: write "1" to "8", "a" to "d", or "h" for home'
            )
        object.__setattr__(self, "to", to)


def run_limit(board: Board, *, to_empty_column: bool = False) -> int:
    """How many cards can move at once. An empty destination is no help as a stopover."""
    stopovers = max(0, board.columns.count(()) - to_empty_column)
    return (board.cells.count(None) + 1) << stopovers


def play(board: Board, move: Move) -> Board:
    """The board after `move`, with no auto-play. Raises `IllegalMove`."""
    source, pile = board.find(move.card)
    if source == move.to:
        raise IllegalMove("same_place", f"The {move.card.label} is already there")
    if len(pile) > 1:
        _check_lifts_as_run(pile, source, move.to)
    if move.to in COLUMNS:
        _check_column(board, pile, move.to)
    elif move.to in CELLS:
        _check_cell(board, move.to)
    else:
        _check_home(board, move.card)
    return carry(board, pile, source, move.to)


def _check_lifts_as_run(pile: tuple[Card, ...], source: str, target: str) -> None:
    is_run = source != HOME and all(upper.fits_on(lower) for lower, upper in pairwise(pile))
    if not (is_run and target in COLUMNS):
        raise IllegalMove("buried", f"Move the {pile[-1].label} off the {pile[0].label} first")


def _check_cell(board: Board, place: str) -> None:
    if board.cell(place) is None:
        return
    if None in board.cells:
        free = CELLS[board.cells.index(None)]
        raise IllegalMove("cell_taken", f"That cell is taken — cell {free} is free")
    raise IllegalMove("cell_taken", "All four cells are taken — move a card out of one first")


def _check_home(board: Board, card: Card) -> None:
    if not board.goes_home(card):
        needed = Card.of(board.home[card.suit] + 1, card.suit)
        raise IllegalMove("does_not_fit", f"The {needed.label} goes home before the {card.label}")


def _check_column(board: Board, run: tuple[Card, ...], place: str) -> None:
    card, column = run[0], board.column(place)
    if column and not card.fits_on(column[-1]):
        raise IllegalMove("does_not_fit", f"The {card.label} needs {_resting_places(card)}")
    limit = run_limit(board, to_empty_column=not column)
    if len(run) > limit:
        cards = "1 card" if limit == 1 else f"{limit} cards"
        way_out = "free a cell or empty a column" if any(board.cells) else "empty a column"
        raise IllegalMove("run_too_long", f"Only {cards} can move at once — {way_out}")


def _resting_places(card: Card) -> str:
    if card.rank == KING:
        return "an empty column"
    return f"a {'black' if card.red else 'red'} {rank_label(card.rank + 1)} or an empty column"
