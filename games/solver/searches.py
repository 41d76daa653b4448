"""Running the kernel's searches on a board. Budgets count positions, so that results repeat."""

from enum import Enum, auto
from typing import NamedTuple

from games.rules import DECK, Board, Card
from games.rules.board import check_complete
from games.solver.compiled import kernel
from games.solver.kernel.positions import CELL, CODES, COLUMN, FIRST_CARD, HOME, ONE_RANK
from games.solver.weights import NEEDED_MOVE, Weights

CODE_OF = {card: FIRST_CARD + index for index, card in enumerate(DECK)}
_CARD_OF = {code: card for card, code in CODE_OF.items()}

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


class Step(NamedTuple):
    """A move that holds for any order of the columns and cells."""

    card: Card
    onto: Card | int
    """A card in a column, or `HOME`, or an empty `COLUMN` or `CELL`."""


class Outcome(NamedTuple):
    expanded: int
    win: list[Step] | None = None
    exhausted: bool = False
    """Whether the search ran out of positions."""


def position_of(board: Board) -> kernel.Position:
    """Raises `Malformed`."""
    # The kernel checks no index, so nothing but a whole deck may reach it.
    check_complete(board)
    lies_on = {card: CELL for card in board.cells if card}
    for column in board.columns:
        under = COLUMN
        for card in column:
            lies_on[card], under = under, CODE_OF[card]
    for card in DECK:
        if card not in lies_on:
            lies_on[card] = HOME if card.rank == 1 else CODE_OF[card] - ONE_RANK
    variant, codes = board.variant, bytes(lies_on[card] for card in DECK)
    return kernel.Position(
        variant.columns, variant.cells, variant.builds_in_suit, variant.kings_only, codes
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
    return outcome._replace(exhausted=search.is_exhausted())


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
    steps = (divmod(step, CODES) for step in search.seen.path(search.win))
    win = [Step(_CARD_OF[card], _CARD_OF.get(onto, onto)) for card, onto in steps]
    return Outcome(search.expanded, win)
