"""Simulated players: what each does at the table, and how long they take over it."""

from typing import NamedTuple

from games import log, solver
from games.rules import take_turn


class Habits(NamedTuple):
    skill: float
    move_s: float
    """The median time of a move that needs no thought."""
    first_pause_s: float
    pauses: float
    """The share of moves before which they stop to think."""
    tries: float
    """The share of moves before which they try others, and undo them."""
    spread: float = 0.45


def newcomer(chance):
    between = chance.uniform
    return Habits(between(0, 0.35), between(3, 9), between(5, 40), 0.15, between(0, 0.2))


def regular(chance):
    between = chance.uniform
    skill = between(0.1, 0.8)
    return Habits(skill, between(1, 4), between(3, 25), 0.12, between(0, 0.25) * skill)


def planner(chance):
    between = chance.uniform
    tries = chance.choice([0, between(0, 0.15)])
    return Habits(between(0.5, 1), between(1, 3), between(40, 120), between(0.05, 0.15), tries)


def speed_player(chance):
    between = chance.uniform
    return Habits(between(0.1, 0.6), between(0.35, 1), between(1.5, 6), between(0.02, 0.1), 0)


HONEST = {newcomer: 25, regular: 45, planner: 15, speed_player: 15}
"""Each kind of player, and how many in 100 are of it."""


def copier(chance):
    """A third try to look honest, with some pauses and undos."""
    between = chance.uniform
    if chance.random() < 1 / 3:
        return Habits(0, between(0.6, 2.5), between(3, 20), between(0, 0.05), between(0, 0.05))
    return Habits(0, between(0.6, 2.5), between(1, 6), 0, 0, spread=0.3)


def transcriber(chance):
    """They type the cards into a solver, and read its moves off. Some slip, and undo."""
    between = chance.uniform
    slips = 0.01 if chance.random() < 0.1 else 0
    return Habits(0, between(0.5, 2), between(25, 120), 0, slips, spread=0.3)


def timed_actions(start, moves, habits, chance):
    """Each action, and the milliseconds before it. Some days are slower than others."""
    board, actions = start, []
    move_s = habits.move_s * chance.lognormvariate(0, 0.15)

    def add(action, median_s, spread=habits.spread):
        if not actions:
            median_s, spread = habits.first_pause_s, 0.2
        actions.append((action, round(1000 * median_s * chance.lognormvariate(0, spread))))

    for move in moves:
        tried = _tried(board, chance) if chance.random() < habits.tries else []
        for other in tried:
            add(other, move_s)
        for _ in tried:
            add(log.Undo(), 0.4)
        thinks = chance.random() < habits.pauses
        add(move, move_s * (4 + 6 * habits.skill) if thinks else move_s)
        board = take_turn(board, move).board
    return actions


def _tried(board, chance):
    moves = []
    for _ in range(chance.randint(1, 4)):
        if legal := solver.distinct_moves(board):
            move = chance.choice(legal)
            if (board := take_turn(board, move).board).won:
                break
            moves.append(move)
    return moves
