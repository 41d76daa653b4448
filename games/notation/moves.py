"""One move in standard notation: a source and a destination, as in `5a`.

`v` and a hexadecimal number give the count of cards: `37v3`. The standard has no way to take a
card back from home, so we add one, which names the suit: `h5(S)`.
"""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.refusal import Message, excerpt, gettext_noop, ngettext_lazy
from games.rules import HOME, SUITS, Board, Card, IllegalMove, Move, Variant

_ANY_CELL = "r"
"""As a destination, the first empty cell. Some programs write it, for "reserve"."""
FOUNDATION = "f"
"""Some programs write it for home. In a variant that has a cell f, it is that cell."""

_MOVE = re.compile(r"(?P<places>[0-9a-r]{1,2}-?[0-9a-r]{1,2})(?:v(?P<count>[1-9a-d]))?")
_TAKE_BACK = re.compile(r"h-?(?P<target>\w\w?)\((?P<suit>[cdhs])\)")
_ONE_OF_JOINED_MOVES = re.compile(r"\w\w(?:v\w)?")
_FEWEST_JOINED_MOVES = 5
"""Fewer moves with no space between them could be a number or a word."""


class BareMove(StrEnum):
    """What a move to an empty column takes, if it gives no count."""

    CELLS_PLUS_ONE = "at most the empty cells + 1 cards"
    LONGEST_RUN = "the longest legal run"
    ONE_CARD = "one card"


_AUTOPLAY_RULES = {True: gettext_noop("Auto-play is on."), False: gettext_noop("Auto-play is off.")}
_BARE_MOVE_RULES = {
    BareMove.CELLS_PLUS_ONE: gettext_noop(
        "A move to an empty column takes at most one card more than there are empty cells."
    ),
    BareMove.LONGEST_RUN: gettext_noop("A move to an empty column takes the longest legal run."),
    BareMove.ONE_CARD: gettext_noop("A move to an empty column takes one card."),
}


class Interpretation(NamedTuple):
    """One way to fill in what standard notation leaves open."""

    autoplay: bool
    bare_move: BareMove | None
    """None for a line that has no such move."""

    def __str__(self) -> str:
        autoplay = f"auto-play {'on' if self.autoplay else 'off'}"
        if self.bare_move is None:
            return autoplay
        return f"{autoplay}; a bare move to an empty column takes {self.bare_move}"

    def sentences(self) -> list[Message]:
        """The same for players, to be translated."""
        bare_move = [Message(_BARE_MOVE_RULES[self.bare_move])] if self.bare_move else []
        return [Message(_AUTOPLAY_RULES[self.autoplay]), *bare_move]


class WrittenMove(NamedTuple):
    source: str
    target: str
    cards: int | None = None
    suit: str | None = None

    def __str__(self) -> str:
        dash = "-" if len(self.source + self.target) > 2 else ""
        count = f"v{self.cards:x}" if self.cards else ""
        return self.source + dash + self.target + count + (f"({self.suit})" if self.suit else "")

    @property
    def is_between_columns(self) -> bool:
        return self.source.isdigit() and self.target.isdigit()

    def is_bare(self, board: Board) -> bool:
        """Whether it goes from a column to an empty one, and gives no count."""
        return self.is_between_columns and self.cards is None and not board.column(self.target)


def parse_move(word: str, variant: Variant) -> WrittenMove | None:
    """None if the word is no move of the variant, or could be two different ones, like 111."""
    moves = _meanings(word, variant)
    return moves[0] if len(moves) == 1 else None


def is_ambiguous(word: str, variant: Variant) -> bool:
    return len(_meanings(word, variant)) > 1


def _meanings(word: str, variant: Variant) -> list[WrittenMove]:
    return _parse(word.lower(), variant) if len(word) <= len("10-11v2") else []


@lru_cache(maxsize=4096)
def _parse(word: str, variant: Variant) -> list[WrittenMove]:
    if match := _TAKE_BACK.fullmatch(word):
        has_place = match["target"] in variant.places and match["target"] != HOME
        return [WrittenMove(HOME, match["target"], suit=match["suit"].upper())] if has_place else []
    if not (match := _MOVE.fullmatch(word)):
        return []
    places, count = match["places"], int(match["count"], 16) if match["count"] else None
    splits = [places.split("-")] if "-" in places else [[places[:at], places[at:]] for at in (1, 2)]
    targets = (*variant.places, _ANY_CELL, FOUNDATION)
    return [
        WrittenMove(source, target, count)
        for source, target in splits
        if source in variant.places and target in targets
    ]


def not_a_move(word: str, variant: Variant) -> Message:
    if is_ambiguous(word, variant):
        one, other = map(str, _meanings(word, variant))
        either = gettext_noop("%(word)s is ambiguous: write %(one)s or %(other)s")
        return Message(either, word=excerpt(word), one=one, other=other)
    if _has_two_digit_columns(variant):
        template = gettext_noop(
            "%(word)s is not a move: write a source, a dash and a destination, as in 1-10. "
            "The places are %(places)s"
        )
    else:
        template = gettext_noop(
            "%(word)s is not a move: write a source and a destination, each one of %(places)s"
        )
    places = [f"1-{variant.columns}", *variant.cell_places, HOME]
    return Message(template, word=excerpt(word), places=", ".join(places))


def split_joined_moves(word: str, variant: Variant, *, however_few: bool = False) -> list[str]:
    """The moves of a word such as 375a8h3763, which has no spaces between them. Else nothing."""
    if _has_two_digit_columns(variant):
        return []
    if not however_few and (len(word) < 2 * _FEWEST_JOINED_MOVES or word.isdigit()):
        return []
    moves = _ONE_OF_JOINED_MOVES.findall(word.lower())
    whole = sum(map(len, moves)) == len(word)
    return moves if whole and all(parse_move(move, variant) for move in moves) else []


def _has_two_digit_columns(variant: Variant) -> bool:
    return len(variant.column_places[-1]) > 1


def write_move(board: Board, move: Move) -> WrittenMove:
    """With a count wherever the board does not imply it."""
    source, pile = board.find(move.card)
    if source == HOME:
        return WrittenMove(source, move.to, suit=SUITS[move.card.suit])
    written = WrittenMove(source, move.to)
    return written._replace(cards=len(pile)) if written.is_bare(board) else written


def resolve(board: Board, written: WrittenMove, bare_move: BareMove, cells: int) -> Move:
    """The move that is meant, in a game that uses only so many `cells`. Raises `IllegalMove`."""
    variant, pile, target = board.variant, _pile(board, written), _target(board, written)
    free_cells = max(0, cells - sum(1 for card in board.cells if card))
    to_column = target in variant.column_places
    to_empty_column = to_column and not board.column(target)
    limit = variant.run_limit(free_cells, board.columns.count(()) - to_empty_column)
    run = _top_run(pile, variant)

    if written.is_bare(board) and variant.kings_only:
        count = len(run)
    elif written.is_bare(board):
        most = {BareMove.CELLS_PLUS_ONE: free_cells + 1, BareMove.LONGEST_RUN: limit}
        count = min(len(run), most.get(bare_move, 1))
    elif written.cards is None and to_column and not to_empty_column:
        top = board.column(target)[-1]
        count = next((len(run) - at for at, card in enumerate(run) if variant.fits(card, top)), 1)
    else:
        count = written.cards or 1

    if count > len(pile):
        raise _too_few_cards(written.source, count)
    fills_a_cell = target in variant.cell_places and written.source not in variant.cell_places
    if cells < variant.cells and (count > limit or (fills_a_cell and not free_cells)):
        too_few = gettext_noop("It needs more cells than the heading's %(cells)s")
        raise IllegalMove("too_few_cells", too_few, cells=cells)
    return Move(pile[-count], target, variant)


def _target(board: Board, written: WrittenMove) -> str:
    if written.target in board.variant.places:
        return written.target
    if written.target == FOUNDATION:
        return HOME
    if None not in board.cells:
        raise IllegalMove("cell_taken", gettext_noop("There is no empty cell"))
    return board.variant.cell_places[board.cells.index(None)]


def _pile(board: Board, written: WrittenMove) -> tuple[Card, ...]:
    source = written.source
    if source == HOME:
        return (_taken_back(board, written),)
    if source.isdigit():
        if column := board.column(source):
            return column
        raise IllegalMove("no_card", gettext_noop("Column %(place)s is empty"), place=source)
    if card := board.cell(source):
        return (card,)
    raise IllegalMove("no_card", gettext_noop("Cell %(place)s is empty"), place=source)


def _too_few_cards(source: str, count: int) -> IllegalMove:
    if not source.isdigit():
        return IllegalMove("no_card", gettext_noop("Only a column can give more than one card"))
    template = ngettext_lazy(
        "Column %(place)s does not hold %(count)s card",
        "Column %(place)s does not hold %(count)s cards",
        "count",
    )
    return IllegalMove("no_card", template, place=source, count=count)


def _taken_back(board: Board, written: WrittenMove) -> Card:
    tops = [Card.of(rank, suit) for suit, rank in enumerate(board.home) if rank]
    if written.suit:
        tops = [card for card in tops if SUITS[card.suit] == written.suit]
    elif written.target.isdigit() and (column := board.column(written.target)):
        tops = [card for card in tops if board.variant.fits(card, column[-1])]
    if not tops:
        raise IllegalMove("no_card", gettext_noop("Home has no such card to take back"))
    if len(tops) > 1:
        example = written._replace(cards=None, suit=SUITS[tops[0].suit])
        which = gettext_noop("Name the suit to take back, as in %(example)s")
        raise IllegalMove("no_card", which, example=str(example))
    return tops[0]


def _top_run(pile: tuple[Card, ...], variant: Variant) -> tuple[Card, ...]:
    start = len(pile) - 1
    while start > 0 and variant.fits(pile[start], pile[start - 1]):
        start -= 1
    return pile[start:]
