"""A number of moves that no win can beat, with auto-play on. docs/solver.md has the proof."""

from games.solver.kernel.arrays import Ints, zeros
from games.solver.kernel.positions import (
    CARDS,
    CODES,
    FIRST_CARD,
    ONE_RANK,
    PILE_SIZE,
    SUITS,
    Position,
    bit,
)


class LowerBound:
    """Counts runs that each need a move of their own. Sets of cards have a bit for each card.

    A move changes few piles, so `prepare` measures them all and `moves_needed` only those.
    """

    _position: Position
    _lower_in_suit: Ints
    """By card: the lower cards of its suit."""
    _awaited: Ints
    """By card: the cards that must be home before auto-play takes it."""
    _lower_in_twin: Ints
    """By card: the cards of the other suit of its colour that are two or more ranks lower."""

    _blocked: Ints
    """By pile, as `prepare` found it: its runs that lie above a card that they await."""
    _claimed: int
    """The cards whose move home may be a move that has been counted."""
    _delayed: int
    """How many other runs start with a card that lies above one of its `_lower_in_twin`."""
    _delayed_cards: Ints
    _ways_round: Ints
    """For each such card: those that the player must all send home if it is to stay."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._lower_in_suit, self._awaited = zeros(CODES), zeros(CODES)
        self._lower_in_twin, self._blocked = zeros(CODES), zeros(position.piles)
        self._delayed_cards, self._ways_round = zeros(CARDS), zeros(CARDS)
        self._claimed = self._delayed = 0
        for card in range(FIRST_CARD + ONE_RANK, FIRST_CARD + CARDS):
            lower = card - ONE_RANK
            self._lower_in_suit[card] = self._lower_in_suit[lower] | bit(lower)
        for card in range(FIRST_CARD, FIRST_CARD + CARDS):
            self._awaited[card] = self._lower_in_suit[card]
            if card // ONE_RANK > 2 and not position.builds_in_suit:
                self._awaited[card] |= self._lower_in_suit[card ^ 1] | self._lower_in_suit[card ^ 2]
                self._lower_in_twin[card] = self._lower_in_suit[(card ^ 3) - ONE_RANK]

    def prepare(self) -> None:
        for pile in range(SUITS, self._position.first_cell):
            self._delayed = 0
            self._blocked[pile] = self._measure(pile)

    def exceeds(self, moves: int, changed: int) -> bool:
        """Whether `moves_needed` is more than `moves`. `changed` is as for an estimate."""
        blocked = self._delayed = 0
        for pile in range(SUITS, self._position.first_cell):
            blocked += self._measure(pile) if changed >> pile & 1 else self._blocked[pile]
        return blocked > moves or self.moves_needed() > moves

    def moves_needed(self) -> int:
        position: Position = self._position
        moves = self._delayed = self._claimed = 0
        for pile in range(SUITS, position.first_cell):
            moves += self._measure(pile)
        for suit in range(SUITS):
            top = position.top(suit)
            self._claimed |= self._lower_in_suit[top] | bit(top)
        for index in range(self._delayed):
            card = self._delayed_cards[index]
            unclaimed = self._ways_round[index] & ~self._claimed
            if unclaimed and not self._claimed >> card & 1:
                self._claimed |= bit(card) | unclaimed & -unclaimed
                moves += 1
        return max(moves, 0 if position.is_won() else 1)

    def _measure(self, pile: int) -> int:
        """Returns the pile's blocked runs, and notes its delayed ones."""
        position: Position = self._position
        place, end = pile * PILE_SIZE + 1, position.ends[pile]
        blocked = below = 0
        while place <= end:
            first = place
            run = bit(position.cards[place])
            while place < end and self._carries_next(place):
                place += 1
                run |= bit(position.cards[place])
            blocked += self._measure_run(first, place, below)
            below |= run
            place += 1
        return blocked

    def _carries_next(self, place: int) -> bool:
        position: Position = self._position
        return position.fitting[position.cards[place]] >> position.cards[place + 1] & 1 == 1

    def _measure_run(self, first: int, last: int, below: int) -> int:
        position: Position = self._position
        head, run = position.cards[first], 0
        for place in range(first, last + 1):
            card = position.cards[place]
            run |= bit(card)
            if below & self._awaited[card]:
                # Above a lower card of its suit, a card cannot go home even by a move.
                if not below & self._lower_in_suit[card]:
                    self._claimed |= run
                return 1
        if below & self._lower_in_twin[head]:
            twin = (head ^ 3) % SUITS + FIRST_CARD
            while not below >> twin & 1:
                twin += ONE_RANK
            too_low = bit(max(twin // ONE_RANK + 1, 3) * ONE_RANK) - 1
            other_colour = self._awaited[head] & ~self._lower_in_suit[head]
            self._delayed_cards[self._delayed] = head
            self._ways_round[self._delayed] = other_colour & ~too_low
            self._delayed += 1
        return 0
