"""A position: where every card lies."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from games.refusal import Malformed, gettext_noop
from games.rules.cards import DECK, KING, SUITS, Card
from games.rules.variants import FREECELL, HOME, Variant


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
        return sum(self.home)

    @property
    def won(self) -> bool:
        return sum(self.home) == len(DECK)

    def column(self, place: str) -> tuple[Card, ...]:
        return self.columns[self.variant.column_places.index(place)]

    def cell(self, place: str) -> Card | None:
        return self.cells[self.variant.cell_places.index(place)]

    def goes_home(self, card: Card) -> bool:
        """Whether `card` is the next one that its foundation needs."""
        return self.home[card.suit] == card.rank - 1

    def find(self, card: Card) -> tuple[str, tuple[Card, ...]]:
        """The card's place, and the pile made of it and all that lies on it."""
        for index, column in enumerate(self.columns):
            if card in column:
                return self.variant.column_places[index], column[column.index(card) :]
        if card in self.cells:
            return self.variant.cell_places[self.cells.index(card)], (card,)
        ranks = range(card.rank, self.home[card.suit] + 1)
        if not ranks:
            raise ValueError(f"{card} is not on this board")
        return HOME, tuple(Card.of(rank, card.suit) for rank in ranks)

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
    cards = [card for pile in (*board.columns, board.cells) for card in pile if card]
    cards += [card for card in DECK if card.rank <= board.home[card.suit]]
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
    variant, columns, cells, home = board.variant, board.columns, board.cells, board.home
    card = pile[0]
    if source == HOME or target == HOME:
        ranks = list(home)
        ranks[card.suit] += (target == HOME) - (source == HOME)
        home = tuple(ranks)
    new_columns, new_cells = list(columns), list(cells)
    if source in variant.column_places:
        index = variant.column_places.index(source)
        new_columns[index] = columns[index][: -len(pile)]
    elif source != HOME:
        new_cells[variant.cell_places.index(source)] = None
    if target in variant.column_places:
        new_columns[variant.column_places.index(target)] += pile
    elif target != HOME:
        new_cells[variant.cell_places.index(target)] = card
    return Board(tuple(new_columns), tuple(new_cells), home, variant)
