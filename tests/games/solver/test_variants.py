"""For each variant the solver is right, or refuses by name."""

import random
from collections import Counter

import pytest

from games.rules import DECK, Board, Malformed, Variant, deal, play
from games.solver import Verdict, find_loss, measure_difficulty, shorten, solve
from games.solver.estimates import QUICK, estimator
from games.solver.positions import position_of
from tests.support.boards import legal_moves
from tests.support.variants import BAKERS, SEAHAVEN, variant


@pytest.mark.parametrize("rules", [BAKERS, SEAHAVEN, Variant("kings", "Kings", kings_only=True)])
def test_other_rules_for_columns_are_refused_by_name(rules):
    for ask in (solve, lambda board: find_loss([board])):
        with pytest.raises(Malformed, match=f"The solver cannot play {rules.name}"):
            ask(deal(1, rules))


def test_difficulty_is_known_only_for_classic_freecell():
    with pytest.raises(Malformed, match="no difficulty levels for 8x3"):
        measure_difficulty(deal(1, variant("8x3")))


@pytest.mark.parametrize(
    ("key", "number"), [("8x2", 3899), ("10x1", 349), ("9x0", 3234), ("4x8", 2018), ("13x10", 1)]
)
def test_freecell_of_any_size_is_won(key, number):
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


def test_what_it_calls_lost_on_a_small_table_the_rules_cannot_win():
    chance, verdicts = random.Random(1), Counter()
    for _ in range(30):
        rules = variant(chance.choice(["4x0", "4x1", "5x0"]))
        cards = chance.sample(DECK[24:], 28)
        columns = tuple(tuple(cards[first :: rules.columns]) for first in range(rules.columns))
        board = Board(columns, (None,) * rules.cells, (6, 6, 6, 6), rules)
        verdicts[verdict := solve(board, budget=15).verdict] += 1
        assert verdict is not Verdict.UNWINNABLE or not can_be_won(board)
    assert verdicts[Verdict.UNWINNABLE] >= 10


def test_more_empty_piles_never_raise_the_estimate():
    def estimate(cells):
        rules = variant(f"13x{cells}")
        board = Board((DECK[-1:], *[()] * 12), (None,) * cells, (13, 13, 13, 12), rules)
        return estimator(QUICK)(position_of(board))

    estimates = [estimate(cells) for cells in range(11)]
    assert estimates == sorted(estimates, reverse=True)
