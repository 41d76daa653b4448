"""The solver in every kind of variant."""

import random
from collections import Counter

import pytest

from games.rules import DECK, Board, Variant, deal, play
from games.solver import Verdict, shorten, solve
from games.solver.estimates import QUICK, estimator
from games.solver.positions import position_of
from games.solver.rulesets import forward
from tests.support.boards import legal_moves
from tests.support.variants import variant


@pytest.mark.parametrize(
    ("key", "number"),
    [
        *[("8x2", 3899), ("10x1", 349), ("9x0", 3234), ("4x8", 2018), ("13x10", 1)],
        *[("bakers", 2), ("eight-off", 1), ("seahaven", 1)],
    ],
)
def test_every_kind_of_variant_is_won(key, number):
    start = deal(number, variant(key))
    line = shorten(solve(start), width=5).line
    assert (line.start, line.boards()[-1].won) == (start, True)


def can_be_won(start):
    seen, waiting = set(), [start]
    while waiting:
        if (board := waiting.pop()).won:
            return True
        if (key := (frozenset(board.columns), frozenset(board.cells))) not in seen:
            seen.add(key)
            waiting += [play(board, move) for move in legal_moves(board)]
    return False


@pytest.mark.parametrize("in_suit", [False, True], ids=["colours", "suits"])
@pytest.mark.parametrize("kings_only", [False, True], ids=["any-card", "kings-only"])
def test_what_it_calls_lost_on_a_small_table_the_rules_cannot_win(in_suit, kings_only):
    chance, verdicts = random.Random(1), Counter()
    for _ in range(24 if in_suit else 60):
        width, cells = chance.choice([(4, 0), (4, 1), (5, 0), (5, 1), (4, 2)])
        rules = Variant("small", "Small", width, cells, in_suit, kings_only)
        home = chance.randint(6, 9)
        cards = chance.sample(DECK[4 * home :], 52 - 4 * home)
        columns = tuple(tuple(cards[first::width]) for first in range(width))
        board = Board(columns, (None,) * cells, (home,) * 4, rules)
        verdicts[verdict := solve(board, budget=15).verdict] += 1
        assert verdict is not Verdict.UNWINNABLE or not can_be_won(board)
    assert verdicts[Verdict.UNWINNABLE] >= 8
    assert verdicts[Verdict.WINNABLE] >= 1


def test_more_empty_piles_never_raise_the_estimate():
    def estimate(cells):
        rules = variant(f"13x{cells}")
        board = Board((DECK[-1:], *[()] * 12), (None,) * cells, (13, 13, 13, 12), rules)
        return estimator(QUICK, forward(rules).hosts)(position_of(board))

    estimates = [estimate(cells) for cells in range(11)]
    assert estimates == sorted(estimates, reverse=True)
