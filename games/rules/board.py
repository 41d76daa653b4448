"""A position: where every card lies."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, TypeVar

from games.refusal import Malformed, gettext_noop
from games.rules.cards import DECK, KING, SUITS, Card
from games.rules.variants import FREECELL, HOME, Variant

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Board:
    columns: tuple[tuple[Card, ...], ...]
    """Each column with its exposed card last."""
    cells: tuple[Card | None, ...] = (None, None, None, None)
    home: tuple[int, ...] = (0, 0, 0, 0)
    """The top rank of each foundation, in the order of `SUITS`."""
    variant: Variant = FREECELL

    @property
    def cards_home(self) -> int:
        clubs, diamonds, hearts, spades = self.home
        return clubs + diamonds + hearts + spades

    @property
    def won(self) -> bool:
        return self.cards_home == len(DECK)

    def column(self, place: str) -> tuple[Card, ...]:
        return self.columns[self.variant.indexes[place]]

    def cell(self, place: str) -> Card | None:
        return self.cells[self.variant.cell_places.index(place)]

    def goes_home(self, card: Card) -> bool:
        """Whether `card` is the next one that its foundation needs."""
        return self.home[card.suit] == card.rank - 1

    def is_home(self, card: Card) -> bool:
        return self.home[card.suit] >= card.rank

    def exposed_at(self, card: Card) -> str | None:
        """The column that ends with the card, or the cell that holds it."""
        # Each card exists once, and compiled, `is` is much quicker than `==`.
        column: tuple[Card, ...]
        for index in range(len(self.columns)):
            column = self.columns[index]
            if column and column[-1] is card:
                return self.variant.column_places[index]
        for index in range(len(self.cells)):
            if self.cells[index] is card:
                return self.variant.cell_places[index]
        return None

    def find(self, card: Card) -> tuple[str, tuple[Card, ...]]:
        """The card's place, and the pile made of it and all that lies on it."""
        if place := self.exposed_at(card):
            return place, (card,)
        for index, column in enumerate(self.columns):
            if card in column:
                return self.variant.column_places[index], column[column.index(card) :]
        if card in self.cells:
            return self.variant.cell_places[self.cells.index(card)], (card,)
        if not self.is_home(card):
            raise ValueError(f"{card} is not on this board")
        return HOME, DECK[DECK.index(card) : len(SUITS) * self.home[card.suit] : len(SUITS)]

    def pairs(self) -> list[tuple[Card, Card]]:
        """Each card of a column that is covered, with the card that lies directly on it."""
        return [pair for column in self.columns for pair in pairwise(column)]

    def as_json(self) -> dict[str, Any]:
        """The cards, as logs and the API give them. The variant is given beside them."""
        return {
            "columns": [list(column) for column in self.columns],
            "cells": list(self.cells),
            "home": dict(zip(SUITS, self.home, strict=True)),
        }


def check_complete(board: Board) -> None:
    """Raises `Malformed` unless the board has its variant's places, and every card once."""
    variant = board.variant
    shape = len(board.columns), len(board.cells), len(board.home)
    is_shaped = shape == (variant.columns, variant.cells, len(SUITS))
    if not (is_shaped and all(0 <= rank <= KING for rank in board.home)):
        raise Malformed(
            gettext_noop(
                "A board has %(columns)s columns, %(cells)s cells, and each of the 52 cards once"
            ),
            columns=variant.columns,
            cells=variant.cells,
        )
    cards = [*chain(*board.columns), *filter(None, board.cells)]
    for suit, rank in enumerate(board.home):
        cards += DECK[suit : len(SUITS) * rank : len(SUITS)]
    if len(cards) == len(set(cards)) == len(DECK):
        return
    counts = Counter(cards)
    twice = next((card for card in DECK if counts[card] > 1), None)
    missing = next((card for card in DECK if not counts[card]), None)
    if twice and missing:
        fault = gettext_noop(
            "%(twice)s is there twice, and %(missing)s is missing: "
            "a board has each of the 52 cards once"
        )
    elif twice:
        fault = gettext_noop("%(twice)s is there twice: a board has each of the 52 cards once")
    else:
        fault = gettext_noop("%(missing)s is missing: a board has each of the 52 cards once")
    raise Malformed(fault, twice=twice, missing=missing)


def move_pile(board: Board, pile: tuple[Card, ...], source: str, target: str) -> Board:
    """Move `pile` without checking the rules."""
    columns, cells, home, card = board.columns, board.cells, board.home, pile[0]
    start: int = board.variant.indexes[source]
    end: int = board.variant.indexes[target]
    if start < len(columns):
        column: tuple[Card, ...] = columns[start]
        columns = _replaced(columns, start, column[: len(column) - len(pile)])
    elif start < len(columns) + len(cells):
        cells = _replaced(cells, start - len(columns), None)
    else:
        home = _replaced(home, card.suit, home[card.suit] - 1)
    if end < len(columns):
        columns = _replaced(columns, end, columns[end] + pile)
    elif end < len(columns) + len(cells):
        cells = _replaced(cells, end - len(columns), card)
    else:
        home = _replaced(home, card.suit, home[card.suit] + 1)
    return Board(columns, cells, home, board.variant)


def _replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
