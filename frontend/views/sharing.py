"""A result as text to pass on. It has no card and no move in it."""

from collections.abc import Sequence

from frontend.templatetags.clock import clock
from games.log import GameState, Status
from games.log.history import ProgressPoint
from games.rules import DECK
from leaderboards.boards.result_ranks import ResultRank

_BARS = "▁▂▃▄▅▆▇█"
_WIDTH = 10


def share_text(
    title: str,
    state: GameState,
    marks: Sequence[ProgressPoint],
    par: int | None,
    placing: ResultRank | None,
    address: str,
) -> str:
    if state.status is Status.WON:
        outcome = f"Solved in {clock(state.at_ms)} · {state.moves} moves"
        outcome += f" (par {par})" if par else ""
    else:
        outcome = f"{state.cards_home} of {len(DECK)} cards home"
    standing = f"{_sparkline(marks)} {state.score} points"
    if state.hinted:
        standing += " · with hints"
    if placing:
        standing += f" · rank {placing.row.rank} of {placing.total}"
    return "\n".join([f"FreeCell Arena · {title}", outcome, standing, address])


def _sparkline(marks: Sequence[ProgressPoint]) -> str:
    """Cards home after each tenth of the game's time."""
    instants = (marks[-1].at_ms * tenth / _WIDTH for tenth in range(1, _WIDTH + 1))
    counts = ([mark.cards_home for mark in marks if mark.at_ms <= at][-1] for at in instants)
    return "".join(_BARS[count * (len(_BARS) - 1) // len(DECK)] for count in counts)
