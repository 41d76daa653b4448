"""What fc-solve prints besides standard notation: moves as sentences, and boards as pictures."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.notation.moves import WrittenMove
from games.notation.text import TextLine
from games.refusal import Malformed, gettext_noop
from games.rules import HOME, Board, Card, Variant
from games.rules.board import move_pile

FIRST_LINE = "-=-=-=-=-=-=-=-=-=-=-=-"
UNSOLVED_LINES = ("I could not solve this game.", "Iterations count exceeded.")
NO_SOLUTION = gettext_noop("fc-solve found no solution, so there is no line to check")

_SENTENCE = re.compile(
    r"""
    Move\ (?:a\ card|(?P<count>[1-9]|1[0-3])\ cards?)
    \ from\ (?P<source>(?:stack|freecell)\ [0-9]{1,2})
    \ to\ (?P<target>(?:stack|freecell)\ [0-9]{1,2}|the\ foundations)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_START_OF_A_SENTENCE = re.compile(r"move \w+ cards? from (?:stack|freecell) [0-9]", re.I)
_TOP_OF_A_PICTURE = re.compile(r"(?<!\S)H-\w+ C-\w+ D-\w+ S-\w+\s*$")
_CELLS_LABEL = "Freecells: "
_ROW_OF_CELLS_WIDTH = 16


def parse_sentence(words: Sequence[str], variant: Variant) -> WrittenMove | None:
    """As in "Move a card from stack 0 to freecell 1", which counts from 0. Raises `Malformed`."""
    text = " ".join(words)
    if not (match := _SENTENCE.fullmatch(text)):
        if _START_OF_A_SENTENCE.match(text):
            raise Malformed(
                gettext_noop("This begins like one of fc-solve's moves, but does not end like one")
            )
        return None
    source, target = (_place(match[end].lower(), variant) for end in ("source", "target"))
    return _with_count(WrittenMove(source, target), int(match["count"] or 1))


def _with_count(move: WrittenMove, count: int) -> WrittenMove:
    return move._replace(cards=count) if move.is_between_columns or count > 1 else move


def _place(name: str, variant: Variant) -> str:
    kind, _, number = name.partition(" ")
    if not number.isdigit():
        return HOME
    places = variant.column_places if kind == "stack" else variant.cell_places
    if int(number) < len(places):
        return places[int(number)]
    raise Malformed(
        gettext_noop(
            "%(variant)s has no “%(place)s”: it has %(count)s of them, and fc-solve counts from 0. "
            "If the moves are for another variant, choose it, or name it with --variant"
        ),
        variant=variant.name,
        place=name,
        count=len(places),
    )


def picture_headers(line: TextLine) -> list[TextLine]:
    """If the line tops a picture, its cells and foundations as a board's labelled lines."""
    if ":" in line.raw or not (home := _TOP_OF_A_PICTURE.search(line.raw)):
        return []
    return [
        line._replace(raw=f"Foundations: {home[0]}"),
        line._replace(raw=_CELLS_LABEL + line.raw[: home.start()]),
    ]


def with_more_cells(cells: TextLine, row: TextLine, rows_above: int) -> TextLine:
    """A picture has four cells to a row. This adds a later row to the line of `picture_headers`."""
    width = len(_CELLS_LABEL) + rows_above * _ROW_OF_CELLS_WIDTH
    return cells._replace(raw=cells.raw.rstrip().ljust(width) + row.raw)


def move_between(before: Board, after: Board) -> WrittenMove | None:
    """The one move, legal or not, that turns one printed board into the next."""
    piles = zip(_piles(before).items(), _piles(after).values(), strict=True)
    changes = [(place, old, new) for (place, old), new in piles if old != new]
    sources = [(place, old[len(new) :]) for place, old, new in changes if len(new) < len(old)]
    if len(sources) != 1:
        return None
    [(source, pile)] = sources
    target = next((place for place, old, new in changes if len(new) > len(old)), HOME)
    if move_pile(before, pile, source, target) != after:
        return None
    return _with_count(WrittenMove(source, target), len(pile))


def with_cells_packed(board: Board) -> Board:
    """The cells filled from the left, as fc-solve reads them if empty ones are spaces."""
    cells = sorted(board.cells, key=lambda card: card is None)
    return replace(board, cells=tuple(cells))


def _piles(board: Board) -> dict[str, tuple[Card, ...]]:
    cells = [(card,) if card else () for card in board.cells]
    return dict(zip(board.variant.places[:-1], (*board.columns, *cells), strict=True))
