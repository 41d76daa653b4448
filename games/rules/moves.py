"""Which moves are legal. Each refusal also says what the player can do instead."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from games.refusal import Refusal, gettext_noop, ngettext_lazy
from games.rules.board import Board, move_pile
from games.rules.cards import KING, Card, rank_label
from games.rules.variants import FREECELL, HOME, Variant


class IllegalMove(Refusal):
    """A real card and a real place, but the rules forbid the move."""


@dataclass(frozen=True, slots=True, init=False)
class Move:
    """A card and a destination. The board tells where the card is, and what moves with it."""

    card: Card
    to: str

    def __init__(self, card: object, to: object, variant: Variant = FREECELL) -> None:
        """Raises `Malformed` for a bad card, or a place that `variant` lacks."""
        object.__setattr__(self, "card", Card(card))
        if to not in variant.places:
            raise variant.not_a_place(to)
        object.__setattr__(self, "to", to)


known_move: Callable[[str, str, Variant], Move] = cache(Move)
"""The same as `Move`, but quicker. It takes only strings."""


def run_limit(board: Board, *, to_empty_column: bool = False) -> int:
    """How many cards can move at once. An empty destination cannot hold cards on the way."""
    spare_columns = max(0, board.columns.count(()) - to_empty_column)
    return board.variant.run_limit(board.cells.count(None), spare_columns)


def play(board: Board, move: Move) -> Board:
    """The board after `move`, with no auto-play.

    Raises `IllegalMove`, or `Malformed` if the board has no such place.
    """
    variant, card, to = board.variant, move.card, move.to
    if to not in variant.indexes:
        raise variant.not_a_place(to)
    source, pile = board.find(card)
    if source == to:
        already_there = gettext_noop("The %(card)s is already there")
        raise IllegalMove("same_place", already_there, card=card.label)
    if len(pile) > 1:
        _check_run(variant, pile, source, to)
    if variant.indexes[to] < variant.columns:
        _check_column(board, pile, to)
    elif to == HOME:
        _check_home(board, card)
    else:
        _check_cell(board, to)
    return move_pile(board, pile, source, to)


def _check_run(variant: Variant, pile: tuple[Card, ...], source: str, target: str) -> None:
    is_run = source != HOME and all(map(variant.fits, pile[1:], pile))
    if not (is_run and target in variant.column_places):
        buried = gettext_noop("Move the %(top)s off the %(card)s first")
        raise IllegalMove("buried", buried, top=pile[-1].label, card=pile[0].label)


def _check_cell(board: Board, place: str) -> None:
    if board.cell(place) is None:
        return
    if None in board.cells:
        free = board.variant.cell_places[board.cells.index(None)]
        taken = gettext_noop("That cell is taken — cell %(cell)s is free")
        raise IllegalMove("cell_taken", taken, cell=free)
    if len(board.cells) == 4:
        all_four = gettext_noop("All four cells are taken — move a card out of one first")
        raise IllegalMove("cell_taken", all_four)
    all_taken = ngettext_lazy(
        "The only cell is taken — move its card out first",
        "All %(count)s cells are taken — move a card out of one first",
        "count",
    )
    raise IllegalMove("cell_taken", all_taken, count=len(board.cells))


def _check_home(board: Board, card: Card) -> None:
    if not board.goes_home(card):
        needed = Card.of(board.home[card.suit] + 1, card.suit)
        too_soon = gettext_noop("The %(needed)s goes home before the %(card)s")
        raise IllegalMove("does_not_fit", too_soon, needed=needed.label, card=card.label)


def _check_column(board: Board, run: tuple[Card, ...], place: str) -> None:
    variant, card, column = board.variant, run[0], board.column(place)
    if column and not variant.fits(card, column[-1]):
        raise _does_not_fit(variant, card)
    if not column and not variant.fills_empty_column(card):
        raise IllegalMove("does_not_fit", gettext_noop("Only a king can fill an empty column"))
    if len(run) > 1 and len(run) > (limit := run_limit(board, to_empty_column=not column)):
        raise _run_too_long(board, limit)


def _does_not_fit(variant: Variant, card: Card) -> IllegalMove:
    if card.rank == KING:
        needs = gettext_noop("The %(card)s needs an empty column")
        return IllegalMove("does_not_fit", needs, card=card.label)
    if variant.builds_in_suit:
        under = Card.of(card.rank + 1, card.suit).label
        onto_a_card = gettext_noop("The %(card)s needs the %(under)s")
        or_empty = gettext_noop("The %(card)s needs the %(under)s or an empty column")
    elif card.red:
        under = rank_label(card.rank + 1)
        onto_a_card = gettext_noop("The %(card)s needs a black %(under)s")
        or_empty = gettext_noop("The %(card)s needs a black %(under)s or an empty column")
    else:
        under = rank_label(card.rank + 1)
        onto_a_card = gettext_noop("The %(card)s needs a red %(under)s")
        or_empty = gettext_noop("The %(card)s needs a red %(under)s or an empty column")
    needs = onto_a_card if variant.kings_only else or_empty
    return IllegalMove("does_not_fit", needs, card=card.label, under=under)


def _run_too_long(board: Board, limit: int) -> IllegalMove:
    cell_helps, column_helps = any(board.cells), not board.variant.kings_only
    if cell_helps and column_helps:
        template = ngettext_lazy(
            "Only %(limit)s card can move at once — free a cell or empty a column",
            "Only %(limit)s cards can move at once — free a cell or empty a column",
            "limit",
        )
    elif column_helps:
        template = ngettext_lazy(
            "Only %(limit)s card can move at once — empty a column",
            "Only %(limit)s cards can move at once — empty a column",
            "limit",
        )
    elif cell_helps:
        template = ngettext_lazy(
            "Only %(limit)s card can move at once — free a cell",
            "Only %(limit)s cards can move at once — free a cell",
            "limit",
        )
    else:
        template = ngettext_lazy(
            "Only %(limit)s card can move at once", "Only %(limit)s cards can move at once", "limit"
        )
    return IllegalMove("run_too_long", template, limit=limit)
