"""Running the kernel's searches on a board. Budgets count positions, so that results repeat."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from games import rules
from games.rules import DECK, Board
from games.rules.board import check_complete
from games.rules.lines import EMPTY_CELL, EMPTY_COLUMN, Step
from games.solver.compiled import kernel
from games.solver.kernel.positions import CELL, CODES, COLUMN, FIRST_CARD, HOME
from games.solver.weights import NEEDED_MOVE, Weights

CODE_OF = {card: FIRST_CARD + index for index, card in enumerate(DECK)}
_CARD_OF = {code: card for card, code in CODE_OF.items()}
_BASES = {HOME: rules.HOME, COLUMN: EMPTY_COLUMN, CELL: EMPTY_CELL}

# Compiled code lets no signal handler or other thread run, so it returns this often.
_POSITIONS_PER_CALL = 20_000


class Ruleset(Enum):
    """Which moves a search tries, and which cards go home after them."""

    FORWARD = auto()
    """Enough for nearly every win, and the quickest."""
    WITH_TAKE_BACKS = auto()
    """Every legal move. Its lines, like those of `FORWARD`, are played with auto-play on."""
    COMPLETE = auto()
    """Misses no win, so an exhausted search is a proof. Its lines may need auto-play off."""


class Outcome(NamedTuple):
    expanded: int
    win: list[Step] | None = None
    exhausted: bool = False
    """Whether the search ran out of positions."""


def position_of(board: Board) -> kernel.Position:
    """Raises `Malformed`."""
    # The kernel checks no index, so nothing but a whole deck may reach it.
    check_complete(board)
    variant, code_of = board.variant, CODE_OF.__getitem__
    columns = [bytes(map(code_of, column)) for column in board.columns]
    cells = bytes(map(code_of, filter(None, board.cells)))
    return kernel.Position(
        columns, cells, variant.cells, variant.builds_in_suit, variant.kings_only
    )


def moves_of(board: Board, ruleset: Ruleset) -> kernel.Moves:
    every_move, for_proof = ruleset is not Ruleset.FORWARD, ruleset is Ruleset.COMPLETE
    return kernel.Moves(position_of(board), every_move, for_proof)


def best_first(
    board: Board, ruleset: Ruleset, weights: Weights, budget: int, dead: kernel.Table | None = None
) -> Outcome:
    """`dead` holds positions that are proved lost, and gains those that this search proves."""
    search = kernel.BestFirst(moves_of(board, ruleset), weights, dead or kernel.Table())
    outcome = run(search, budget)
    if dead and ruleset is Ruleset.COMPLETE and search.is_exhausted():
        search.add_seen_to_dead()
    return Outcome(outcome.expanded, outcome.win, search.is_exhausted())


def beam(board: Board, weights: Weights, width: int, max_moves: int, budget: int) -> Outcome:
    moves = moves_of(board, Ruleset.FORWARD)
    return run(kernel.Beam(moves, weights, NEEDED_MOVE, width, max_moves), budget)


def deepening(board: Board, max_moves: int) -> kernel.Deepening:
    """A search for the fewest moves, to `run`."""
    return kernel.Deepening(moves_of(board, Ruleset.WITH_TAKE_BACKS), max_moves)


def run(search: kernel.BestFirst | kernel.Beam | kernel.Deepening, budget: int) -> Outcome:
    """`budget` and the outcome count what earlier runs of this search have expanded, too."""
    while search.expanded < budget and not search.is_over():
        search.run(min(budget - search.expanded, _POSITIONS_PER_CALL))
    if not search.win:
        return Outcome(search.expanded)
    return Outcome(search.expanded, list(map(_step, search.seen.path(search.win))))


@cache
def _step(code: int) -> Step:
    card, onto = divmod(code, CODES)
    return Step(_CARD_OF[card], _CARD_OF.get(onto) or _BASES[onto])
