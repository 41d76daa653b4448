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
    """Counts runs and cards that each need a move. A set of cards has a bit for each card.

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
    """By pile, as `prepare` found it: how many of its runs lie above a card that they await."""
    _claimed: Ints
    """By pile: the cards whose move home may be the move that is counted for such a run."""
    _delayed: Ints
    """By pile: the cards that are not blocked, but lie above one of their `_lower_in_twin`."""
    _measured_claimed: int
    _measured_delayed: int
    """The same, for the pile that was measured last."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._lower_in_suit, self._awaited = zeros(CODES), zeros(CODES)
        self._lower_in_twin, self._blocked = zeros(CODES), zeros(position.piles)
        self._claimed, self._delayed = zeros(position.piles), zeros(position.piles)
        for card in range(FIRST_CARD + ONE_RANK, FIRST_CARD + CARDS):
            lower = card - ONE_RANK
            self._lower_in_suit[card] = self._lower_in_suit[lower] | bit(lower)
        for card in range(FIRST_CARD, FIRST_CARD + CARDS):
            self._awaited[card] = self._lower_in_suit[card]
            if card // ONE_RANK > 2 and not position.builds_in_suit:
                self._awaited[card] |= self._lower_in_suit[card ^ 1] | self._lower_in_suit[card ^ 2]
                self._lower_in_twin[card] = self._lower_in_suit[(card ^ 3) - ONE_RANK]
        self.prepare()

    def prepare(self) -> None:
        for pile in range(SUITS, self._position.first_cell):
            self._blocked[pile] = self._measure(pile)
            self._claimed[pile] = self._measured_claimed
            self._delayed[pile] = self._measured_delayed

    def moves_needed(self, changed: int, enough: int) -> int:
        """`changed` has a bit for each pile that is not as it was for `prepare`.

        It may stop counting at `enough`.
        """
        position: Position = self._position
        moves = claimed = delayed = delaying_piles = 0
        for pile in range(SUITS, position.first_cell):
            if changed >> pile & 1:
                moves += self._measure(pile)
                claimed |= self._measured_claimed
                in_pile = self._measured_delayed
            else:
                moves += self._blocked[pile]
                claimed |= self._claimed[pile]
                in_pile = self._delayed[pile]
            delayed |= in_pile
            delaying_piles |= bit(pile) if in_pile else 0
        if delayed and moves < enough:
            moves += self._count_delayed(delayed, delaying_piles, claimed)
        return moves if moves or position.is_won() else 1

    def _measure(self, pile: int) -> int:
        """Returns how many of the pile's runs are blocked."""
        position: Position = self._position
        blocked = claimed = delayed = below = run = is_counted = 0
        for place in range(pile * PILE_SIZE + 1, position.ends[pile] + 1):
            card = position.cards[place]
            if not position.fitting[position.cards[place - 1]] >> card & 1:
                below |= run
                run = is_counted = 0
            run |= bit(card)
            if is_counted:
                continue
            if below & self._awaited[card]:
                blocked += 1
                is_counted = 1
                # Above a lower card of its suit, a card cannot go home even by a move.
                claimed |= 0 if below & self._lower_in_suit[card] else run
            elif below & self._lower_in_twin[card]:
                # If its run turns out to be blocked, the card is claimed, and not counted twice.
                delayed |= bit(card)
        self._measured_claimed, self._measured_delayed = claimed, delayed
        return blocked

    def _count_delayed(self, delayed: int, piles: int, claimed: int) -> int:
        """Each claims itself, and one of the cards that the player must send home if it stays."""
        position: Position = self._position
        for suit in range(SUITS):
            claimed |= self._lower_in_suit[position.top(suit)] | bit(position.top(suit))
        count = 0
        for pile in range(SUITS, position.first_cell):
            if not piles >> pile & 1:
                continue
            for place in range(pile * PILE_SIZE + 2, position.ends[pile] + 1):
                card = position.cards[place]
                if (delayed & ~claimed) >> card & 1:
                    unclaimed = self._between(place) & ~claimed
                    if unclaimed:
                        claimed |= bit(card) | unclaimed & -unclaimed
                        count += 1
        return count

    def _between(self, place: int) -> int:
        """The cards that the one at `place` awaits, and that await a twin card beneath it."""
        position: Position = self._position
        card = lowest = position.cards[place]
        for beneath in range(place - place % PILE_SIZE + 1, place):
            if self._lower_in_twin[card] >> position.cards[beneath] & 1:
                lowest = min(lowest, position.cards[beneath])
        too_low = bit(max(lowest // ONE_RANK + 1, 3) * ONE_RANK) - 1
        return self._awaited[card] & ~self._lower_in_suit[card] & ~too_low
