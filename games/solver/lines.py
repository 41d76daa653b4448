"""Turning a search's path into a line that a player can follow."""

from games.rules import HOME, Board, IllegalMove, Line, Move, Variant, play, take_turn
from games.solver.positions import CARDS, Position, position_of
from games.solver.rulesets import complete


def moves_to(position: Position, variant: Variant) -> tuple[Move, ...]:
    moves, path = [], position[3]
    while path:
        path, card, target = path
        moves.append(Move(CARDS[card], variant.places[target], variant))
    return tuple(reversed(moves))


def complete_line(start: Board, win: Position) -> Line:
    """The complete search's line: with auto-play on, unless that would spoil it."""
    line = _written_out(start, moves_to(win, start.variant))
    return _with_autoplay(line) or line


def _written_out(start: Board, moves: tuple[Move, ...]) -> Line:
    board, played = start, []
    for move in moves:
        took_back = _is_home(board, move)
        step: Move | None = move
        while step:
            board = play(board, step)
            played.append(step)
            step = None if took_back else _next_one_home(board)
    return Line(start, tuple(played), autoplay=False)


def _next_one_home(board: Board) -> Move | None:
    _, piles, home, _ = position_of(board)
    exposed = (pile[-1] for pile in piles)
    safe = complete(board.variant).safe(home)
    return next((Move(CARDS[card], HOME) for card in exposed if card in safe), None)


def _with_autoplay(line: Line) -> Line | None:
    board, played = line.start, []
    for planned, move in zip(line.boards(), line.moves, strict=False):
        if board.won or (_is_home(board, move) and not _is_home(planned, move)):
            continue
        try:
            board = take_turn(board, move).board
        except IllegalMove:
            return None
        played.append(move)
    return Line(line.start, tuple(played)) if board.won else None


def _is_home(board: Board, move: Move) -> bool:
    return board.home[move.card.suit] >= move.card.rank
