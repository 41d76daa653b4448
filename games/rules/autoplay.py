"""Auto-play: cards that no other card needs go home by themselves."""

from functools import cache
from typing import NamedTuple

from games.rules.board import Board, move_pile
from games.rules.cards import DECK, Card
from games.rules.moves import Move, play
from games.rules.variants import HOME


class Turn(NamedTuple):
    board: Board
    auto: tuple[Card, ...]
    """The cards that auto-play sent home, in order."""


def take_turn(board: Board, move: Move, *, autoplay: bool = True) -> Turn:
    """Play `move` and then, unless it took a card back from home, auto-play. Raises as `play`."""
    after = play(board, move)
    took_back = after.home < board.home
    auto = []
    if autoplay and not took_back:
        while card := _lowest_safe_card(after):
            source, pile = after.find(card)
            after = move_pile(after, pile, source, HOME)
            auto.append(card)
    return Turn(after, tuple(auto))


def is_safe(board: Board, card: Card) -> bool:
    """An ace, a two, or a card on which no card still in play could be put."""
    return _is_safe(board.home, card, board.variant.builds_in_suit)


def _is_safe(home: tuple[int, ...], card: Card, builds_in_suit: bool) -> bool:
    clubs, diamonds, hearts, spades = home
    other_colour = min(clubs, spades) if card.red else min(diamonds, hearts)
    return card.rank <= 2 or (home[card.suit] if builds_in_suit else other_colour) >= card.rank - 1


def _lowest_safe_card(board: Board) -> Card | None:
    exposed = [column[-1] for column in board.columns if column]
    for card in _safe_to_send_home(board.home, board.variant.builds_in_suit):
        if card in exposed or card in board.cells:
            return card
    return None


@cache
def _safe_to_send_home(home: tuple[int, ...], builds_in_suit: bool) -> list[Card]:
    """The lowest first, which is the order of the deck."""
    needed = (card for card in DECK if home[card.suit] == card.rank - 1)
    return [card for card in needed if _is_safe(home, card, builds_in_suit)]
