"""The moves that a player makes without looking ahead. A puzzle that they solve is no puzzle."""

from collections.abc import Mapping

from games.rules import HOME, Board, Card, Move, is_safe
from games.rules.cards import KING


def obvious_moves(board: Board, results: Mapping[Move, Board]) -> set[Move]:
    """`results` has the board after each legal move. Obvious are:

    - any move home;
    - a tap on whatever lies on the least buried of the cards that home needs, or on the lowest
      of them if that is under one or two cards;
    - a tap that sends more cards home than any other tap.
    """
    taps = _taps(board, results)
    obvious = {move for move in results if move.to == HOME}
    obvious |= {taps[card] for card in _first_in_the_way(board, taps)}
    most_home = max((results[move].cards_home for move in taps.values()), default=0)
    if most_home > board.cards_home:
        obvious |= {move for move in taps.values() if results[move].cards_home == most_home}
    return obvious


def _taps(board: Board, results: Mapping[Move, Board]) -> dict[Card, Move]:
    """Where a tap sends each card in play, as in the table's `destinations.js`."""

    def order(move: Move) -> int:
        if move.to == HOME:
            return 0 if is_safe(board, move.card) else 2
        if move.to in board.variant.cell_places:
            return 4
        if board.column(move.to):
            return 1
        return 3 if move.card.rank == KING else 5

    in_play = (move for move in results if move.card.rank > board.home[move.card.suit])
    taps: dict[Card, Move] = {}
    for move in sorted(in_play, key=order):
        taps.setdefault(move.card, move)
    return taps


def _first_in_the_way(board: Board, taps: Mapping[Card, Move]) -> list[Card]:
    """The head of the longest run that can be lifted off each of the cards that are dug for."""
    covers = {
        card: column[depth + 1 :]
        for column in board.columns
        for depth, card in enumerate(column[:-1])
        if board.goes_home(card)
    }
    fewest = min(map(len, covers.values()), default=0)
    lowest = min((card.rank for card in covers), default=0)
    dug = (
        cover
        for card, cover in covers.items()
        if len(cover) == fewest or (card.rank == lowest and len(cover) <= 2)
    )
    movable = ([card for card in cover if card in taps] for cover in dug)
    return [cards[0] for cards in movable if cards]
