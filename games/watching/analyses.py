"""Analysing a position for a viewer. Both ways to do so check the seal, and share the solver."""

from collections.abc import AsyncIterator

from games.analysis.positions import Analysis
from games.infra.db_threads import in_thread
from games.infra.fair_queue import Requester
from games.infra.solver_pools import ANALYSIS
from games.players.models import Player
from games.rules import Board
from games.seals import require_unsealed


def analyse(
    board: Board,
    viewer: Player | None,
    address: str,
    *,
    autoplay: bool,
) -> Analysis:
    """Blocks until the analysis is done. Raises a `sealed` or `unavailable` refusal."""
    require_unsealed(board, viewer)
    analysis = Analysis.of(board, autoplay=autoplay)
    while not analysis.done:
        analysis = ANALYSIS.run(analysis.advanced, _requester(viewer, address))
    return analysis


async def analyse_in_steps(
    board: Board, viewer: Player | None, address: str, *, autoplay: bool
) -> AsyncIterator[Analysis]:
    """The same, yielding after each step. The next one starts only when it is asked for."""
    await in_thread(require_unsealed, board, viewer)
    analysis = Analysis.of(board, autoplay=autoplay)
    while not analysis.done:
        analysis = await ANALYSIS.run_async(analysis.advanced, _requester(viewer, address))
        yield analysis


def _requester(viewer: Player | None, address: str) -> Requester:
    return Requester(address, viewer.id if viewer else None)
