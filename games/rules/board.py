"""A position: where every card lies."""

from dataclasses import dataclass

from games.rules.cards import DECK, Card
from games.rules.places import CELLS, COLUMNS, HOME


@dataclass(frozen=True, slots=True)
class Board:
    columns: tuple[tuple[Card, ...], ...]
    """Each column with its exposed card last."""
    cells: tuple[Card | None, ...] = (None, None, None, None)
    home: tuple[int, ...] = (0, 0, 0, 0)
    """The top rank of each foundation, in the order of `SUITS`."""

    @property
    def cards_home(self) -> int:
        return sum(self.home)

    @property
    def won(self) -> bool:
        return self.cards_home == len(DECK)

    def column(self, place: str) -> tuple[Card, ...]:
        return self.columns[COLUMNS.index(place)]

    def cell(self, place: str) -> Card | None:
        return self.cells[CELLS.index(place)]

    def goes_home(self, card: Card) -> bool:
        """Whether `card` is the next one that its foundation needs."""
        return self.home[card.suit] == card.rank - 1

    def find(self, card: Card) -> tuple[str, tuple[Card, ...]]:
        """The card's place, and the pile made of it and all that lies on it."""
        for place, column in zip(COLUMNS, self.columns, strict=True):
            if card in column:
                return place, column[column.index(card) :]
        if card in self.cells:
            return CELLS[self.cells.index(card)], (card,)
        ranks = range(card.rank, self.home[card.suit] + 1)
        if not ranks:
            raise ValueError(f"{card} is not on this board")
        return HOME, tuple(Card.of(rank, card.suit) for rank in ranks)


def carry(board: Board, pile: tuple[Card, ...], source: str, target: str) -> Board:
    """Move `pile` without asking the rules."""
    columns, cells, home = list(board.columns), list(board.cells), list(board.home)
    card = pile[0]
    if source in COLUMNS:
        columns[COLUMNS.index(source)] = board.column(source)[: -len(pile)]
    elif source in CELLS:
        cells[CELLS.index(source)] = None
    else:
        home[card.suit] -= 1
    if target in COLUMNS:
        columns[COLUMNS.index(target)] += pile
    elif target in CELLS:
        cells[CELLS.index(target)] = card
    else:
        home[card.suit] += 1
    return Board(tuple(columns), tuple(cells), tuple(home))
