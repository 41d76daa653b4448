"""The lines that simulated players choose, and the changes that a copier makes to one."""

import math

from games import notation, solver
from games.rules import HOME, IllegalMove, Line, take_turn
from games.solver.lines import replayed_line
from games.solver.searches import Ruleset, beam, best_first
from games.solver.weights import CAREFUL, QUICK, SHORT, Weights
from tests.support import fc_solve

FC_SOLVE_PRESETS = ["", "lg", "cookie-monster", "one-big-family", "children-playing-ball"]
_LONGEST = 150


def honest_line(board, skill, chance):
    """`skill` is from 0 to 1. The player plans some moves, may make a needless one, and plans anew.

    Each plan is a search with weights of its own. The more skill, the wider and the truer it is.
    Moves that do not depend on each other come in any order.
    """
    moves = []
    while not board.won:
        plan = _plan(board, skill, chance)[: chance.randint(4, 10 + round(15 * skill))]
        for move in _in_any_order(board, plan, chance):
            moves.append(move)
            board = take_turn(board, move).board
        is_careless = chance.random() > 0.7 * skill and len(moves) < _LONGEST
        if is_careless and (detour := _detour(board, chance)):
            moves.append(detour)
            board = take_turn(board, detour).board
    return moves


def changed_copy(start, moves, changes, chance):
    """Each change swaps two moves or adds a detour. Up to the last fifth is played anew."""
    moves = list(moves)
    for _ in range(changes):
        for _try in range(20):
            if changed := chance.choice([_swapped, _with_detour])(start, moves, chance):
                moves = changed
                break
    kept = moves[: math.ceil(len(moves) * chance.uniform(0.8, 1.2))]
    return kept + honest_line(Line(start, tuple(kept)).boards()[-1], 0.5, chance)


def fc_solve_line(start, preset):
    """As a person would play its output, with auto-play on. None if that spoils it."""
    text = fc_solve.run(notation.write_board(start), "-m", "-snx", preset=preset)
    [solution] = notation.read_solutions(text)
    board, moves = start, []
    for move in notation.check(solution, start).line.moves:
        if board.find(move.card)[0] != HOME:
            try:
                board = take_turn(board, move).board
            except IllegalMove:
                return None
            moves.append(move)
    return moves if board.won else None


def _plan(board, skill, chance):
    noise = 0.8 - 0.45 * skill
    for _try in range(3):
        if skill < 0.3:
            weights = _noisy(chance.choice([QUICK, CAREFUL]), noise, chance)
            found = best_first(board, Ruleset.FORWARD, weights, 3000)
        else:
            width = round(50 ** ((skill - 0.3) / 0.7)) + 1
            found = beam(board, _noisy(SHORT, noise, chance), width, 100, 100 * width)
        if found.win:
            return replayed_line(board, found.win).moves
    return solver.solve(board).line.moves


def _in_any_order(board, plan, chance):
    moves = list(plan)
    for at in range(len(moves) - 1):
        if chance.random() < 0.5 and _can_swap(board, *moves[at : at + 2]):
            moves[at], moves[at + 1] = moves[at + 1], moves[at]
        board = take_turn(board, moves[at]).board
    return moves


def _can_swap(board, first, second):
    try:
        one_way, other_way = Line(board, (first, second)), Line(board, (second, first))
        return one_way.boards()[-1] == other_way.boards()[-1]
    except IllegalMove:
        return False


def _noisy(weights, noise, chance):
    return Weights(*(round(weight * chance.lognormvariate(0, noise)) for weight in weights))


def _detour(board, chance):
    """Any move that keeps the game easy to win."""
    moves = [move for move in solver.distinct_moves(board) if board.find(move.card)[0] != HOME]
    if moves:
        move = chance.choice(moves)
        line = solver.solve(take_turn(board, move).board, budget=1000).line
        return move if line and line.autoplay else None
    return None


def _swapped(start, moves, chance):
    at = chance.randrange(len(moves) - 1)
    return _winning(start, [*moves[:at], moves[at + 1], moves[at], *moves[at + 2 :]])


def _with_detour(start, moves, chance):
    at = chance.randrange(len(moves))
    board = Line(start, tuple(moves[:at])).boards()[-1]
    detour = chance.choice(solver.distinct_moves(board))
    return _winning(start, [*moves[:at], detour, *moves[at:]])


def _winning(start, moves):
    try:
        return moves if Line(start, tuple(moves)).boards()[-1].won else None
    except IllegalMove:
        return None
