"""Turning a search's steps into a line that a player can follow, by playing them by the rules."""

from games.rules import HOME, Board, IllegalMove, Line, Move, play, take_turn
from games.rules.lines import Step, follow_steps, move_for
from games.solver.searches import CODE_OF, Ruleset, moves_of


def replayed_line(start: Board, win: list[Step]) -> Line:
    """The line of a search that plays with the game's auto-play."""
    return _confirmed(*follow_steps(start, win))


def complete_line(start: Board, win: list[Step]) -> Line:
    """The complete search's line: with auto-play on, unless that would spoil it."""
    if start.variant.builds_in_suit:
        # There the complete search sends home the same cards as auto-play.
        return replayed_line(start, win)
    line = _written_out(start, win)
    return _with_autoplay(line) or line


def _confirmed(line: Line, last: Board) -> Line:
    if not last.won:
        raise AssertionError(f"The search and the rules disagree about {line}")
    return line


def _written_out(start: Board, win: list[Step]) -> Line:
    board, played = start, []
    for step in win:
        move: Move | None = move_for(board, step)
        took_back = board.is_home(step.card)
        while move:
            board = play(board, move)
            played.append(move)
            move = None if took_back else _next_one_home(board)
    return _confirmed(Line(start, tuple(played), autoplay=False), board)


def _next_one_home(board: Board) -> Move | None:
    exposed = [*(column[-1] for column in board.columns if column), *board.cells]
    for card in exposed:
        if (
            card
            and board.goes_home(card)
            and moves_of(board, Ruleset.COMPLETE).goes_home_by_itself(CODE_OF[card])
        ):
            return Move(card, HOME)
    return None


def _with_autoplay(line: Line) -> Line | None:
    board, played = line.start, []
    for planned, move in zip(line.boards(), line.moves, strict=False):
        if board.won or (board.is_home(move.card) and not planned.is_home(move.card)):
            continue
        try:
            board = take_turn(board, move).board
        except IllegalMove:
            return None
        played.append(move)
    return Line(line.start, tuple(played)) if board.won else None
