"""Summaries of a game's events: the moves that were kept, and its progress over time."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.log.events import Event
from games.log.projection import apply, project
from games.log.state import GameState
from games.rules import HOME, Line, Move, Variant, take_turn


class KeptMove(NamedTuple):
    """A move that no undo or restart has taken back."""

    move: Move
    seq: int
    spent_ms: int
    """The time since the previous kept move, including that of moves that were undone."""
    undone: int
    """How many moves were made and undone in that time."""


class ProgressPoint(NamedTuple):
    at_ms: int
    cards_home: int


def kept_moves(state: GameState, events: Sequence[Event]) -> list[KeptMove]:
    """`events` are all of the game's, from `started` on."""
    seqs = [position.seq for position in state.position.history()[1:]]
    return moves_at(seqs, events, state.layout.variant)


def moves_at(seqs: Iterable[int], events: Sequence[Event], variant: Variant) -> list[KeptMove]:
    """Like `kept_moves`, given the `seq` of each kept move."""
    moves = []
    for before, after in pairwise(events[seq] for seq in (0, *seqs)):
        between = events[before["seq"] + 1 : after["seq"]]
        undone = sum(event["type"] == "moved" for event in between)
        move = Move(after["card"], after["to"], variant)
        moves.append(KeptMove(move, after["seq"], after["at_ms"] - before["at_ms"], undone))
    return moves


def kept_line(state: GameState, events: Sequence[Event]) -> Line:
    """A line has one auto-play setting. So if it was ever off, every move home is written out."""
    moves, written_out, always_on = [], [], True
    for before, after in pairwise(state.position.history()):
        event = events[after.seq]
        move = Move(event["card"], event["to"], state.layout.variant)
        moves.append(move)
        written_out += [move, *(Move(card, HOME) for card in event["auto"])]
        always_on = always_on and take_turn(before.board, move).board == after.board
    return Line(state.layout, tuple(moves if always_on else written_out), always_on)


def progress_over_time(game_id: str, events: Sequence[Event]) -> list[ProgressPoint]:
    """The cards home at the start, at each change, and at the latest event. Raises `BadEvent`.

    It names no card, so it may be shown for a sealed game.
    """
    return project_with_progress(game_id, events)[1]


def project_with_progress(
    game_id: str, events: Sequence[Event]
) -> tuple[GameState, list[ProgressPoint]]:
    """`project` and `progress_over_time` in one replay. Raises `BadEvent`."""
    state = started = project(game_id, events[:1])
    points = [ProgressPoint(0, started.cards_home)]
    for state in accumulate(events[1:], apply, initial=started):
        if state.cards_home != points[-1].cards_home or state.seq == len(events) - 1 > 0:
            points.append(ProgressPoint(state.at_ms, state.cards_home))
    return state, points
