from itertools import combinations, pairwise, permutations

import pytest

from games import solver
from games.rules import FREECELL, deal, find_variant
from games.rules.resemblance import any_is_close, deals_close_to
from tests.support.boards import disguised

BAKERS = find_variant("bakers")
EVERY_SWAP = {"".join(order) for order in permutations("CDHS")}
KEEPING_COLOURS = {"CDHS", "SDHC", "CHDS", "SHDC", "DCSH", "DSCH", "HCSD", "HSCD"}


def games_won(variant, count):
    """The boards of the solver's wins, each without its last, empty one."""
    lines = (solver.solve(deal(n, variant), budget=1000).line for n in range(1, count + 1))
    return [line.boards()[:-1] for line in lines if line]


@pytest.mark.parametrize(("variant", "swaps"), [(FREECELL, KEEPING_COLOURS), (BAKERS, EVERY_SWAP)])
def test_exactly_the_swaps_that_keep_the_rules_hide_nothing(variant, swaps):
    dealt = deal(617, variant)
    for suits in EVERY_SWAP:
        other = disguised(dealt, suits)
        is_same_game = suits in swaps
        assert any_is_close([other], dealt) == is_same_game
        if is_same_game:
            assert deals_close_to(other, range(600, 620)) == [617]


@pytest.mark.parametrize("key", ["freecell", "8x2", "bakers", "seahaven"])
def test_a_board_is_recognised_to_the_end_and_a_move_ahead_until_it_is_nearly_sorted(key):
    variant = find_variant(key)
    for boards in games_won(variant, 6):
        assert all(any_is_close([disguised(board)], board) for board in boards)
        for board, after in pairwise(boards):
            if sum(not variant.fits(card, under) for under, card in after.pairs()) > 2:
                assert any_is_close([disguised(after)], board)


@pytest.mark.parametrize("variant", [FREECELL, BAKERS])
def test_the_endings_of_unrelated_games_are_almost_never_close(variant):
    """Endings are the worst case, since few cards are left, and most lie in runs."""
    endings = [boards[-10:] for boards in games_won(variant, 30)]
    close = [
        any_is_close(one, board) for one, other in combinations(endings, 2) for board in other[::3]
    ]
    assert len(close) > 400
    assert sum(close) < len(close) / 100
