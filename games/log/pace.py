"""A game's cards home over time. It is progress only, and so no secret of a sealed game."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from games.log.events import Event
from games.log.projection import apply, project


class Mark(NamedTuple):
    at_ms: int
    cards_home: int


def pace(game_id: str, events: Sequence[Event]) -> list[Mark]:
    """The start, each change in the count, and the latest event. Raises `BadEvent`."""
    marks = [Mark(0, 0)]
    for state in accumulate(events[1:], apply, initial=project(game_id, events[:1])):
        if state.cards_home != marks[-1].cards_home or state.seq == len(events) - 1 > 0:
            marks.append(Mark(state.at_ms, state.cards_home))
    return marks
