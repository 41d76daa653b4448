"""The rules said a second time, as plainly as possible, sharing nothing with the product.

There is no formula for runs here: a run may move if it can be moved one card at a time.
"""

from functools import cache

ORDER = "A23456789TJQK"
COLOUR = {"C": "black", "S": "black", "D": "red", "H": "red"}


def lies_on(card, other):
    return card[0] + other[0] in ORDER and COLOUR[card[1]] != COLOUR[other[1]]


class Table:
    def __init__(self, board):
        self.piles = {str(n): [str(card) for card in c] for n, c in enumerate(board.columns, 1)}
        self.piles |= {p: [str(c)] if c else [] for p, c in zip("abcd", board.cells, strict=True)}
        tops = zip("CDHS", board.home, strict=True)
        self.home = {rank + suit for suit, top in tops for rank in ORDER[:top]}

    def goes_home(self, card):
        lower = ORDER[: ORDER.index(card[0])]
        return card not in self.home and all(rank + card[1] in self.home for rank in lower)

    def is_safe(self, card):
        deck = [rank + suit for rank in ORDER for suit in COLOUR]
        return card[0] in "A2" or all(c in self.home for c in deck if lies_on(c, card))

    def takes(self, card, to):
        """Whether one card may be put down there."""
        if to == "h":
            return self.goes_home(card)
        return not self.piles[to] or (to.isdigit() and lies_on(card, self.piles[to][-1]))

    def empty(self, places, but=None):
        return [place for place in places if not self.piles[place] and place != but]

    def allows(self, card, to):
        if card in self.home:
            above = [rank + card[1] for rank in ORDER[ORDER.index(card[0]) + 1 :]]
            return to != "h" and not self.home.intersection(above) and self.takes(card, to)
        [(source, pile)] = [(place, pile) for place, pile in self.piles.items() if card in pile]
        run = pile[pile.index(card) :]
        if source == to or not self.takes(card, to):
            return False
        if len(run) == 1:
            return True
        return (
            to.isdigit()
            and all(lies_on(run[n], run[n - 1]) for n in range(1, len(run)))
            and len(run) <= self.room(to)
        )

    def room(self, to=None):
        return _longest(len(self.empty("abcd")), len(self.empty("12345678", but=to)))

    def move_card_by_card(self, card, to):
        [(source, pile)] = [(place, pile) for place, pile in self.piles.items() if card in pile]
        spare = self.empty("12345678", but=to)
        self._shift(len(pile) - pile.index(card), source, to, self.empty("abcd"), spare)

    def _shift(self, count, source, to, cells, spare):
        if count <= len(cells) + 1:
            for cell in cells[: count - 1]:
                self._step(source, cell)
            self._step(source, to)
            for cell in reversed(cells[: count - 1]):
                self._step(cell, to)
            return
        stopover, *rest = spare
        self._shift(count // 2, source, stopover, cells, rest)
        self._shift(count - count // 2, source, to, cells, rest)
        self._shift(count // 2, stopover, to, cells, rest)

    def _step(self, source, to):
        card = self.piles[source].pop()
        assert self.takes(card, to)
        self.piles[to].append(card)


@cache
def _longest(cells, columns):
    """Park a run in an empty column, move another with the remaining room, fetch the first."""
    if columns == 0:
        return cells + 1
    return _longest(cells, columns - 1) + _longest(cells, columns - 1)
