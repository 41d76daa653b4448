"""The moves that stand in a game: its line, with all that was undone left out."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.log.events import Event
from games.log.state import GameState
from games.rules import HOME, Line, Move, take_turn


class StandingMove(NamedTuple):
    move: Move
    seq: int
    spent_ms: int
    """Since the standing move before it, and so with the time of any detour."""
    undone: int
    """How many moves were made and taken back in that time."""


def standing_moves(state: GameState, events: Sequence[Event]) -> list[StandingMove]:
    """`events` are all of the game's, from `started` on."""
    moves = []
    for before, after in pairwise(events[position.seq] for position in state.position.history()):
        detour = events[before["seq"] + 1 : after["seq"]]
        undone = sum(event["type"] == "moved" for event in detour)
        spent_ms = after["at_ms"] - before["at_ms"]
        moves.append(StandingMove(Move(after["card"], after["to"]), after["seq"], spent_ms, undone))
    return moves


def standing_line(state: GameState, events: Sequence[Event]) -> Line:
    """A line has one auto-play setting. So if it was ever off, every move home is written out."""
    moves, written_out, always_on = [], [], True
    for before, after in pairwise(state.position.history()):
        event = events[after.seq]
        move = Move(event["card"], event["to"])
        moves.append(move)
        written_out += [move, *(Move(card, HOME) for card in event["auto"])]
        always_on = always_on and take_turn(before.board, move).board == after.board
    return Line(state.layout, tuple(moves if always_on else written_out), always_on)
