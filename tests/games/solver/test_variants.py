"""The solver in every kind of variant."""

import json
import random
from collections import Counter
from types import SimpleNamespace

import pytest

from games.analysis.solver_jobs import ANY_DIFFICULTY, grade_deal
from games.play.ranked_deals import PROOF_BUDGET, RANKED_DEALS, ranked_variants
from games.rules import DECK, Board, Malformed, Setup, Variant, deal, play
from games.rules.variants import all_variants
from games.solver import Difficulty, Verdict, measure_difficulty, shorten, solve
from games.solver.compiled import IS_COMPILED
from games.solver.difficulty import THRESHOLDS_FILE
from games.solver.kernel import Position
from games.solver.kernel.estimates import Estimator
from games.solver.searches import CODE_OF
from games.solver.weights import QUICK
from tests.support.boards import legal_moves
from tests.support.cases import POSITIONS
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
    # All cards are home but the last king.
    columns = [bytes([CODE_OF[DECK[-1]]]), *[b""] * 12]

    def estimate(cells):
        estimator = Estimator(Position(columns, b"", cells, False, False), QUICK)
        estimator.prepare()
        return estimator.estimate(0)

    estimates = [estimate(cells) for cells in range(11)]
    assert estimates == sorted(estimates, reverse=True)


def test_every_variant_has_levels_of_difficulty_and_a_made_up_one_is_refused():
    assert set(json.loads(THRESHOLDS_FILE.read_text())) == {one.key for one in all_variants()}
    with pytest.raises(Malformed, match="no difficulty levels for Made Up"):
        measure_difficulty(deal(1, Variant("made-up", "Made Up")))


@pytest.mark.skipif(not IS_COMPILED, reason="the solver is not compiled")
@pytest.mark.parametrize("rules", ranked_variants(), ids=lambda rules: rules.key)
def test_a_ranked_variant_soon_offers_a_deal_of_each_difficulty(rules):
    missing = {level.value for level in Difficulty}
    for number in RANKED_DEALS[:60]:
        missing.discard(grade_deal(Setup.from_deal(number, rules), missing, PROOF_BUDGET))
        if not missing:
            break
    assert not missing


def test_a_deal_whose_win_takes_a_card_back_is_not_ranked():
    start = next(case["board"] for case in POSITIONS if case.get("needs_take_back"))
    assert solve(start, budget=PROOF_BUDGET).verdict is Verdict.WINNABLE
    assert grade_deal(SimpleNamespace(board=start), [ANY_DIFFICULTY], PROOF_BUDGET) is None
