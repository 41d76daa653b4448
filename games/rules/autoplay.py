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
    auto: list[Card] = []
    return Turn(board_after_turn(board, move, autoplay, auto), tuple(auto))


def board_after_turn(board: Board, move: Move, autoplay: bool, auto: list[Card]) -> Board:
    """`take_turn` for replays, which cannot spare the time for a `Turn`. It fills `auto`."""
    after = play(board, move)
    if autoplay and not board.is_home(move.card):
        while later := _send_one_home(after, auto):
            after = later
    return after


def is_safe(board: Board, card: Card) -> bool:
    """An ace, a two, or a card on which no card still in play could be put."""
    return _is_safe(board.home, card, board.variant.builds_in_suit)


def _is_safe(home: tuple[int, ...], card: Card, builds_in_suit: bool) -> bool:
    clubs, diamonds, hearts, spades = home
    other_colour = min(clubs, spades) if card.red else min(diamonds, hearts)
    return card.rank <= 2 or (home[card.suit] if builds_in_suit else other_colour) >= card.rank - 1


def _send_one_home(board: Board, auto: list[Card]) -> Board | None:
    """Sends the lowest card that is safe, if there is one, and adds it to `auto`."""
    safe: list[Card] = _safe_to_send_home(board.home, board.variant.builds_in_suit)
    for card in safe:
        if source := board.exposed_at(card):
            auto.append(card)
            return move_pile(board, (card,), source, HOME)
    return None


@cache
def _safe_to_send_home(home: tuple[int, ...], builds_in_suit: bool) -> list[Card]:
    """The lowest first, which is the order of the deck."""
    needed = (card for card in DECK if home[card.suit] == card.rank - 1)
    return [card for card in needed if _is_safe(home, card, builds_in_suit)]
