"""Variants: the size of the table, and the rules in which games of this family differ."""

import re
from dataclasses import dataclass, field
from typing import Any

from games.refusal import Malformed, excerpt, gettext_noop
from games.rules.cards import KING, Card

HOME = "h"
MIN_COLUMNS, MAX_COLUMNS = 4, 13
# "h" is home. After "g", fc-solve goes on with "k" too.
_CELL_NAMES = tuple("abcdefgklm")
MAX_CELLS = len(_CELL_NAMES)
_BETWEEN_WORDS = re.compile(r"[\s_'’\u00b4`–-]")


@dataclass(frozen=True, slots=True, repr=False)
class Variant:
    """The defaults are those of classic FreeCell."""

    key: str
    """Names it in logs, URLs and commands, so it never changes."""
    name: str
    columns: int = 8
    cells: int = 4
    builds_in_suit: bool = False
    """If not, columns build down in alternating colours."""
    kings_only: bool = False
    """Whether an empty column takes only a king, or a run that starts with one."""
    dealt_to_cells: tuple[str, ...] = ()
    """The cells that get the last cards of a deal."""

    column_places: tuple[str, ...] = field(init=False, compare=False)
    cell_places: tuple[str, ...] = field(init=False, compare=False)
    places: tuple[str, ...] = field(init=False, compare=False)
    """The columns, the cells, and then home."""
    indexes: dict[str, int] = field(init=False, compare=False)
    """Each place's index in `places`."""

    def __post_init__(self) -> None:
        if not (MIN_COLUMNS <= self.columns <= MAX_COLUMNS and 0 <= self.cells <= MAX_CELLS):
            raise ValueError(
                f"A variant has {MIN_COLUMNS} to {MAX_COLUMNS} columns and 0 to {MAX_CELLS} cells"
            )
        columns = tuple(str(number) for number in range(1, self.columns + 1))
        cells = _CELL_NAMES[: self.cells]
        if len(set(self.dealt_to_cells) & set(cells)) != len(self.dealt_to_cells):
            raise ValueError("A variant deals only to cells that it has, and once to each")
        object.__setattr__(self, "column_places", columns)
        object.__setattr__(self, "cell_places", cells)
        object.__setattr__(self, "places", (*columns, *cells, HOME))
        object.__setattr__(self, "indexes", {place: at for at, place in enumerate(self.places)})

    def __repr__(self) -> str:
        return f"<Variant {self.key}>"

    def __hash__(self) -> int:
        # Caches hash a variant on every move, and the generated method is several times slower.
        return hash(self.key)

    def fits(self, card: Card, under: Card) -> bool:
        """Whether `card` may lie on `under` in a column."""
        if card.rank != under.rank - 1:
            return False
        return card.suit == under.suit if self.builds_in_suit else card.red != under.red

    def fills_empty_column(self, card: Card) -> bool:
        return not self.kings_only or card.rank == KING

    def run_limit(self, empty_cells: int, spare_columns: int) -> int:
        """How many cards can move at once, by way of so many empty cells and columns."""
        return empty_cells + 1 if self.kings_only else (empty_cells + 1) << spare_columns

    def not_a_place(self, place: object) -> Malformed:
        """The refusal for a place that this variant lacks."""
        if not 1 < self.cells <= _CELL_NAMES.index("k"):
            listed = gettext_noop("%(place)s is not a place: write one of %(places)s")
            return Malformed(listed, place=excerpt(place), places=", ".join(self.places))
        return Malformed(
            gettext_noop(
                '%(place)s is not a place: write "1" to "%(column)s", "a" to "%(cell)s", '
                'or "h" for home'
            ),
            place=excerpt(place),
            column=self.column_places[-1],
            cell=self.cell_places[-1],
        )

    def as_json(self) -> dict[str, Any]:
        """All that the browser's rules need, as plain data."""
        return {
            "key": self.key,
            "name": self.name,
            "columns": self.columns,
            "cells": self.cells,
            "builds_in_suit": self.builds_in_suit,
            "kings_only": self.kings_only,
            "dealt_to_cells": list(self.dealt_to_cells),
            "column_places": list(self.column_places),
            "cell_places": list(self.cell_places),
        }


FREECELL = Variant("freecell", "FreeCell")
BAKERS = Variant("bakers", "Baker's Game", builds_in_suit=True)
EIGHT_OFF = Variant(
    "eight-off",
    "Eight Off",
    cells=8,
    builds_in_suit=True,
    kings_only=True,
    dealt_to_cells=("a", "c", "e", "g"),
)
SEAHAVEN = Variant(
    "seahaven",
    "Seahaven Towers",
    columns=10,
    builds_in_suit=True,
    kings_only=True,
    dealt_to_cells=("b", "c"),
)

VARIANTS = {variant.key: variant for variant in [FREECELL, BAKERS, EIGHT_OFF, SEAHAVEN]}
"""The variants that have a name of their own."""

LAYOUTS = {
    f"{columns}x{cells}": Variant(
        f"{columns}x{cells}", f"FreeCell {columns}×{cells}", columns, cells
    )
    for columns in range(MIN_COLUMNS, MAX_COLUMNS + 1)
    for cells in range(MAX_CELLS + 1)
} | {"8x4": FREECELL}
"""FreeCell's rules on a table of every size, by columns and cells."""


def all_variants() -> list[Variant]:
    """Each once, with the named ones first."""
    return list(dict.fromkeys([*VARIANTS.values(), *LAYOUTS.values()]))


def fold_name(text: str) -> str:
    """Drop what varies between spellings of a name: case, spaces, dashes and apostrophes."""
    return _BETWEEN_WORDS.sub("", text.lower()).replace("×", "x")


_BY_FOLDED_NAME = {
    fold_name(name): variant
    for key, variant in (VARIANTS | LAYOUTS).items()
    for name in (key, variant.name)
} | {"freecell8x4": FREECELL}


def find_variant(text: str) -> Variant:
    """By its key or its name, as in `eight_off`, `Baker's Game` or `8×2`. Raises `Malformed`."""
    if variant := VARIANTS.get(text) or _BY_FOLDED_NAME.get(fold_name(text)):
        return variant
    raise Malformed(
        gettext_noop(
            "%(key)s is not a variant: use %(keys)s, or columns and cells from 4x0 to 13x10"
        ),
        key=excerpt(text),
        keys=", ".join(VARIANTS),
    )
