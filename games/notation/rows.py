"""Lines of cards with no labels: are they columns, or rows as on the screen?

Both are common, and either reading gives a complete board, so a wrong guess would go unnoticed.
The lines are taken as rows only where their layout shows it, and refused where both readings fit.
"""

import re
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from games.notation.text import WORD, TextLine, words_of
from games.refusal import Malformed, Message, gettext_noop
from games.rules import DECK, Card, Variant
from games.rules.deals import is_numbered_shuffle, lay_out

Columns = tuple[tuple[Card, ...], ...]
_Grid = tuple[tuple[int, ...], ...]
"""For each row, the index of the column in which each of its cards stands."""
_Measure = Callable[[str], list[int]]
"""Where each word of a line stands."""

GAP = re.compile(r"[-–—._*]{1,3}")
"""What people write where there is no card."""

_DELIMITER = re.compile(r"[\t,;|]")
_EMPTY_FIELD = re.compile(r"""[,;|][\s"']*[,;|]""")
_NARROWEST_COLUMN = len("AS ")


class CardLine(NamedTuple):
    line: TextLine
    cards: tuple[Card, ...]


def is_ruler(words: Sequence[str], variant: Variant) -> bool:
    """Whether the words head the columns: their numbers, or a dash for each."""
    return len(words) == variant.columns and (
        tuple(words) == variant.column_places or all(map(GAP.fullmatch, words))
    )


def read_rows(
    lines: Sequence[CardLine], ruler: TextLine | None, variant: Variant
) -> Columns | None:
    """The columns if the lines are rows, or None if they are columns. Raises `Malformed`."""
    rows = [row for row in lines if row.cards]
    lengths = [len(row.cards) for row in rows]
    width, heights = variant.columns, dealt_heights(variant)
    if lengths == [len(DECK)] == [sum(heights)]:
        return _read_one_line(rows[0], heights)
    if not rows or max(lengths) > width or lengths == heights:
        return None
    if lengths != sorted(lengths, reverse=True):
        _refuse_broken_rows(rows, width)
        return None

    grid = _grid(rows, ruler, width)
    if grid and any(row != tuple(range(len(row))) for row in grid):
        return _stack(rows, grid, width)
    if uneven := _first_with_space(rows) or _first_with_marked_gap(rows):
        raise uneven.fault(
            Message(
                gettext_noop(
                    "These look like rows, but it is not clear in which columns the cards stand: "
                    'write "--" for each gap, or write each column on a line after a ":"'
                )
            )
        )
    if lengths == _dealt_row_lengths(variant):
        return _dealt_across([card for row in rows for card in row.cards], width)

    # Nothing shows a gap, but gaps are easily lost in typing or pasting.
    as_columns = len(rows) <= width and _could_arise([row.cards for row in rows], variant)
    lone_card = lengths == [1] and _starts(rows[0].line.raw) == [0]
    only_columns = as_columns and not _could_be_rows(rows, variant)
    if lone_card or only_columns or _has_empty_column(lines, variant):
        return None
    only_rows = not as_columns and all(_fills_the_width(row.line, width) for row in rows)
    if grid and (ruler or only_rows):
        return _stack(rows, grid, width)
    raise Malformed(
        gettext_noop(
            "It is not clear whether the lines are columns or rows: "
            'write ":" before each column, or the column numbers above the rows'
        )
    )


def dealt_heights(variant: Variant) -> list[int]:
    return [len(column) for column in lay_out(DECK, variant).columns]


def _dealt_row_lengths(variant: Variant) -> list[int]:
    heights = dealt_heights(variant)
    return [sum(height > depth for height in heights) for depth in range(heights[0])]


def _dealt_across(cards: Sequence[Card], width: int) -> Columns:
    return tuple(tuple(cards[first::width]) for first in range(width))


def _read_one_line(row: CardLine, heights: list[int]) -> Columns:
    """A whole deck may be listed by rows or by columns. Only a numbered deal shows which."""
    width = len(heights)
    if is_numbered_shuffle(row.cards):
        return _dealt_across(row.cards, width)
    cards = iter(row.cards)
    columns = [[next(cards) for _ in range(height)] for height in heights]
    dealt = [columns[at % width][at // width] for at in range(len(DECK))]
    if is_numbered_shuffle(tuple(dealt)):
        return _dealt_across(dealt, width)
    raise row.line.fault(
        Message(
            gettext_noop(
                "It is not clear whether these cards are listed by rows or by columns: "
                "write each column on a line of its own"
            )
        )
    )


def _refuse_broken_rows(rows: Sequence[CardLine], width: int) -> None:
    """Rows with one broken in two, or with the free cells above them, could pass for columns."""
    lengths = [len(row.cards) for row in rows]
    mostly_full = lengths.count(width) >= width // 2
    like_a_deal = sum(lengths) == len(DECK) and mostly_full and lengths[-1] <= width // 2
    rows_below = lengths[1:] == sorted(lengths[1:], reverse=True) and _first_with_space(rows[1:])
    if like_a_deal or rows_below:
        raise Malformed(
            gettext_noop(
                "These look like rows, but have %(lengths)s cards: "
                'write each column after a ":", and the free cells after "Freecells:"'
            ),
            lengths=str(lengths),
        )


def _has_empty_column(lines: Sequence[CardLine], variant: Variant) -> bool:
    """Whether a blank line stands for one, as opposed to double spacing or a break in rows."""
    at = [index for index, line in enumerate(lines) if line.cards]
    steps = {below - above for above, below in pairwise(at)}
    fits = at[-1] - at[0] < variant.columns
    return len(steps) > 1 and fits and _could_arise([line.cards for line in lines], variant)


def _could_arise(columns: Sequence[tuple[Card, ...]], variant: Variant) -> bool:
    """In play, a card that lies deeper than the deal reaches fits on the one before it."""
    depth = dealt_heights(variant)[0]
    return all(
        variant.fits(card, under)
        for column in columns
        for under, card in pairwise(column[depth - 1 :])
    )


def _could_be_rows(rows: Sequence[CardLine], variant: Variant) -> bool:
    """The same test for rows, wherever their gaps may have been."""
    return all(
        any(variant.fits(card, under) for under in above.cards)
        for above, row in pairwise(rows[dealt_heights(variant)[0] - 1 :])
        for card in row.cards
    )


def _stack(rows: Sequence[CardLine], grid: _Grid, width: int) -> Columns:
    columns: list[tuple[Card, ...]] = [()] * width
    for row, indexes in zip(rows, grid, strict=True):
        for card, index in zip(row.cards, indexes, strict=True):
            columns[index] += (card,)
    return tuple(columns)


def _fills_the_width(line: TextLine, width: int) -> bool:
    return width in (len(words_of(line.raw)), len(_DELIMITER.split(line.raw)))


def _first_with_space(rows: Sequence[CardLine]) -> TextLine | None:
    """The first line in which there is room for a card before one of the words."""
    starts = [_starts(row.line.raw) for row in rows]
    steps = [[right - left for left, right in pairwise(row)] for row in starts]
    step = min(chain(*steps), default=_NARROWEST_COLUMN)
    # Pasting often strips the first line's indentation, so it does not show the margin.
    margin = min(row[0] for row in starts[1:] or starts)
    for row, here, widths in zip(rows, starts, steps, strict=True):
        room = max(here[0] - margin, max(widths, default=0) - step)
        text = row.line.raw.expandtabs()
        if room >= _NARROWEST_COLUMN or _EMPTY_FIELD.search(text, 0, here[-1]):
            return row.line
    return None


def _first_with_marked_gap(rows: Sequence[CardLine]) -> TextLine | None:
    for line, cards in rows:
        if any(map(GAP.fullmatch, words_of(line.raw)[: len(cards)])):
            return line
    return None


def _grid(rows: Sequence[CardLine], ruler: TextLine | None, width: int) -> _Grid | None:
    """None unless all the ways of measuring that line the cards up give the same answer."""
    texts = [row.line.raw for row in rows]
    marked = any(GAP.fullmatch(word) for text in texts for word in words_of(text))
    if marked and not _first_with_space(rows):
        return _counted_grid([_of_cards(_word_numbers, text) for text in texts], width)
    if all(len(_DELIMITER.split(text)) == width for text in texts):
        return _counted_grid([_of_cards(_field_numbers, text) for text in texts], width)

    measures: list[_Measure] = [_starts, _ends, _starts_if_tens_were_narrow]
    if any(_DELIMITER.search(row.line.text) for row in rows):
        measures = [_field_numbers]
    grids: set[_Grid] = set()
    for heading in [ruler, None] if ruler else [None]:
        for measure in measures:
            places = [_of_cards(measure, text) for text in texts]
            full_rows = [row for row in places if len(row) == width]
            guide = measure(heading.raw) if heading else (full_rows or places[:1])[-1]
            for indexes in _columns_of(guide, width, counted=measure is _field_numbers):
                if grid := _aligned_grid(places, dict(zip(guide, indexes, strict=True)), width):
                    grids.add(grid)
        if grids:
            break
    return grids.pop() if len(grids) == 1 else None


def _aligned_grid(places: list[list[int]], column_at: dict[int, int], width: int) -> _Grid | None:
    """A full row need not line up, since there is only one way to read it."""
    return _counted_grid(
        [
            range(len(row)) if len(row) == width else [column_at.get(at, -1) for at in row]
            for row in places
        ],
        width,
    )


def _counted_grid(rows: Sequence[Sequence[int]], width: int) -> _Grid | None:
    """None unless each card has a place of its own, under a card of the row above."""
    for above, row in pairwise([range(width), *rows]):
        if len(set(row)) < len(row) or not set(row) <= set(above):
            return None
    return tuple(map(tuple, rows))


def _columns_of(top: list[int], width: int, *, counted: bool) -> list[list[int]]:
    """The columns that the top row may stand in, if columns are evenly spaced.

    There are several answers where an indentation could be a margin or an empty column.
    """
    if len(top) == width:
        return [list(range(width))]
    offsets = [place - top[0] for place in top]
    steps = [1] if counted else range(_NARROWEST_COLUMN, max(_NARROWEST_COLUMN, offsets[-1]) + 1)
    return [
        [first + offset // step for offset in offsets]
        for step in steps
        if not any(offset % step for offset in offsets)
        for first in range(min(top[0] // step + 1, width - offsets[-1] // step))
    ]


def _of_cards(measure: _Measure, text: str) -> list[int]:
    places = zip(measure(text), words_of(text), strict=True)
    return [place for place, word in places if not GAP.fullmatch(word)]


def _starts(text: str) -> list[int]:
    return [word.start() for word in WORD.finditer(text.expandtabs())]


def _ends(text: str) -> list[int]:
    """For cards that are aligned on their suits, as fc-solve prints them."""
    return [word.end() - 1 for word in WORD.finditer(text.expandtabs())]


def _starts_if_tens_were_narrow(text: str) -> list[int]:
    """For rows in which each "10" pushes the rest of its line to the right."""
    return _starts(text.replace("10", "T"))


def _word_numbers(text: str) -> list[int]:
    return list(range(len(words_of(text))))


def _field_numbers(text: str) -> list[int]:
    return [at for at, field in enumerate(_DELIMITER.split(text)) for _ in words_of(field)]
