"""The moves that a search tries, and the cards that it sends home after them.

A proof may leave out a position only if it has another that is at least as good. So it sends home
two kinds of card: those that no win needs, and those that could be taken straight back to where
they lay. It takes such cards back only to prepare a place for a card that is exposed now, since
any other take-back can wait until then.
"""

from typing import Final

from games.solver.kernel.arrays import Ints, zeros
from games.solver.kernel.positions import (
    CARDS,
    CELL,
    CODES,
    COLUMN,
    FIRST_CARD,
    FIRST_KING,
    HOME,
    KING,
    ONE_RANK,
    PILE_SIZE,
    SUITS,
    Position,
)

# A card can go home, to a cell, to an empty column, and onto two cards.
_MAX_MOVES: Final = 5 * CARDS
_NO_PILE: Final = -1


class Moves:
    """Call `generate`, and then `play` and `undo` for each move in turn."""

    position: Position
    every_move: bool
    """If False, no card is taken back from home. Nor does a card go to a cell or an empty column
    if it fits on a card, or if that splits a run needlessly. This saves a third of the work."""
    for_proof: bool
    """Whether cards go home by the rule for proofs, and not by the game's auto-play."""
    changed: int
    """A bit for each pile that the move in play has changed."""

    _count: int
    _cards: Ints
    _targets: Ints
    _empty_cell: int
    _empty_column: int
    _autoplay_is_due: bool
    _played: int
    _played_cards: Ints
    _played_from: Ints

    def __init__(self, position: Position, every_move: bool, for_proof: bool) -> None:
        self.position, self.every_move, self.for_proof = position, every_move, for_proof
        self._cards, self._targets = zeros(_MAX_MOVES), zeros(_MAX_MOVES)
        self._played_cards, self._played_from = zeros(CARDS + 1), zeros(CARDS + 1)
        self._played = self.changed = 0

    def generate(self) -> int:
        """List the moves, and return how many. Only one empty cell and column are tried."""
        position: Position = self.position
        self._count = self._played = self.changed = 0
        self._empty_cell = self._empty_column = _NO_PILE
        fit_somewhere = empty_cells = empty_columns = 0
        for pile in range(SUITS, position.piles):
            top = position.top(pile)
            if top == CELL:
                self._empty_cell = pile
                empty_cells += 1
            elif top == COLUMN:
                self._empty_column = pile
                empty_columns += 1
            elif pile < position.first_cell:
                fit_somewhere |= position.fitting[top]
        limit = empty_cells + 1 if position.kings_only else (empty_cells + 1) << empty_columns

        # Auto-play has not run at the deal, or after a take-back.
        self._autoplay_is_due = False
        for pile in range(SUITS, position.piles):
            top = position.top(pile)
            if top >= FIRST_CARD:
                if top == position.wanted(top % SUITS):
                    self._add(top, top % SUITS)
                    self._autoplay_is_due |= self.goes_home_by_itself(top)
                self._add_moves_from(pile, limit, fit_somewhere)
        if self.every_move and not self.for_proof:
            for suit in range(SUITS):
                if position.home_rank(suit):
                    self._add_take_back(position.top(suit))
        elif self.every_move and not position.builds_in_suit:
            self._add_useful_take_backs()
        return self._count

    def play(self, number: int) -> int:
        """Returns the step: `CODES` times the card, plus the card or base that it went onto."""
        position: Position = self.position
        card, target = self._cards[number], self._targets[number]
        place = position.places[card]
        uncovered = position.cards[place - 1]
        onto = HOME if target < SUITS else position.top(target)
        took_back = place < SUITS * PILE_SIZE
        self._move(card, target)
        if not took_back and (
            self._autoplay_is_due
            or onto == HOME
            or card == position.wanted(card % SUITS)
            or uncovered == position.wanted(uncovered % SUITS)
        ):
            self._autoplay()
        return card * CODES + onto

    def undo(self) -> None:
        while self._played:
            self._played -= 1
            self.position.move(self._played_cards[self._played], self._played_from[self._played])
        self.changed = 0

    def goes_home_by_itself(self, card: int) -> bool:
        """For an exposed card that its foundation needs next."""
        if self.for_proof:
            return self._is_never_needed(card) or self._could_come_back(card)
        return self._is_safe(card)

    def _is_safe(self, card: int) -> bool:
        """The game's rule for auto-play: every card that fits on this one is home, or an ace."""
        position: Position = self.position
        rank, suit = card // ONE_RANK, card % SUITS
        if rank <= 2 or position.builds_in_suit:
            return True
        return min(position.home_rank(suit ^ 1), position.home_rank(suit ^ 2)) >= rank - 1

    def _is_never_needed(self, card: int) -> bool:
        """Whether no win needs the card in play, even with take-backs.

        The game's rule is not enough: a 5♠ can carry a red four that is taken back to carry the
        3♣. Once the 3♣ is home too, no card in play can ever come to lie above the 5♠. Where
        columns build in suit, all that could lie above a card goes home before it.
        """
        position: Position = self.position
        rank, suit = card // ONE_RANK, card % SUITS
        if rank <= 2 or position.builds_in_suit:
            return True
        return self._is_safe(card) and position.home_rank(suit ^ 3) >= rank - 2

    def _could_come_back(self, card: int) -> bool:
        position: Position = self.position
        under = position.cards[position.places[card] - 1]
        if under == COLUMN:
            return card >= FIRST_KING or not position.kings_only
        return under == CELL or position.fitting[under] >> card & 1 == 1

    def _add_moves_from(self, pile: int, limit: int, fit_somewhere: int) -> None:
        """The top card, and each longer part of its run, up to `limit` cards."""
        position: Position = self.position
        for count in range(1, limit + 1):
            place = position.ends[pile] + 1 - count
            card, under = position.cards[place], position.cards[place - 1]
            in_run = position.fitting[under] >> card & 1
            fits = fit_somewhere >> card & 1
            if fits:
                self._add_moves_onto_cards(card)
            splits_needlessly = in_run != 0 and under != position.wanted(under % SUITS)
            if self.every_move or not (fits or splits_needlessly):
                if count == 1 and under != CELL:
                    self._add(card, self._empty_cell)
                fills = card >= FIRST_KING if position.kings_only else 2 * count <= limit
                if fills and under != COLUMN:
                    self._add(card, self._empty_column)
            if not in_run:
                break

    def _add_useful_take_backs(self) -> None:
        """A place for a card is made of higher cards, and so is all that is in their way."""
        position: Position = self.position
        lowest_rank = KING
        for pile in range(SUITS, position.piles):
            card = position.top(pile)
            rank, suit = card // ONE_RANK, card % SUITS
            if 1 < rank < max(position.home_rank(suit ^ 1), position.home_rank(suit ^ 2)):
                lowest_rank = min(lowest_rank, rank)
        for suit in range(SUITS):
            card = position.top(suit)
            if position.home_rank(suit) > lowest_rank and not self._is_never_needed(card):
                self._add_take_back(card)

    def _add_take_back(self, card: int) -> None:
        self._add_moves_onto_cards(card)
        self._add(card, self._empty_cell)
        if card >= FIRST_KING or not self.position.kings_only:
            self._add(card, self._empty_column)

    def _add_moves_onto_cards(self, card: int) -> None:
        position: Position = self.position
        for column in range(SUITS, position.first_cell):
            if position.fitting[position.top(column)] >> card & 1:
                self._add(card, column)

    def _add(self, card: int, target: int) -> None:
        if target != _NO_PILE:
            self._cards[self._count], self._targets[self._count] = card, target
            self._count += 1

    def _autoplay(self) -> None:
        """The order in which the cards go makes no difference to the outcome."""
        position: Position = self.position
        before = 0
        while self._played != before:
            before = self._played
            for suit in range(SUITS):
                if position.home_rank(suit) < KING:
                    card = position.wanted(suit)
                    exposed = position.top(position.places[card] // PILE_SIZE) == card
                    if exposed and self.goes_home_by_itself(card):
                        self._move(card, suit)

    def _move(self, card: int, target: int) -> None:
        source = self.position.places[card] // PILE_SIZE
        self._played_cards[self._played], self._played_from[self._played] = card, source
        self._played += 1
        self.changed |= 1 << source | 1 << target
        self.position.move(card, target)
