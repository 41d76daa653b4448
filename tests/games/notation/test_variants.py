from itertools import zip_longest

import pytest

from games.notation import check, read_board, read_solutions, write_board
from games.notation.headings import write_heading
from games.rules import Malformed, deal
from tests.support import fc_solve
from tests.support.variants import EIGHT_OFF, SEAHAVEN, variant


@pytest.mark.parametrize("key", ["4x8", "9x0", "13x10", "eight-off", "seahaven"])
def test_a_deal_is_read_in_columns_and_in_rows(key):
    dealt = deal(617, variant(key))
    text = write_board(dealt)
    rows = [" ".join(row) for row in zip_longest(*dealt.columns, fillvalue="")]
    assert read_board(text, dealt.variant) == dealt
    assert read_board("\n".join([*text.splitlines()[:2], *rows]), dealt.variant) == dealt


def test_columns_with_two_digits_and_further_cells():
    [solution] = read_solutions("110 108 8k 1-11 11-1v2 5f 5h h10(S)", variant=variant("13x10"))
    assert " ".join(map(str, solution.moves)) == "1-10 10-8 8k 1-11 11-1v2 5f 5h h-10(S)"
    assert solution.cells == 10


def test_a_move_that_could_be_two_is_refused():
    with pytest.raises(Malformed, match="'111' is not a move: write a source, a dash and"):
        read_solutions("12 111", variant=variant("11x4"))


def test_a_solution_is_not_checked_against_a_board_of_another_variant():
    with pytest.raises(Malformed, match="This solution is for FreeCell, but the board"):
        check(read_solutions("1a")[0], deal(1, SEAHAVEN))


@pytest.mark.slow
@pytest.mark.parametrize("form", ["-m", "-m -snx", "-p"])
@pytest.mark.parametrize(("rules", "game"), [(SEAHAVEN, "seahaven"), (EIGHT_OFF, "eight_off")])
def test_fc_solves_wins(rules, game, form):
    start = deal(2, rules)
    output = fc_solve.run(write_board(start), "--game", game, *form.split(), preset=None)
    assert check(read_solutions(output, variant=rules)[0], start).won


def test_a_verdict_may_follow_the_variants_key():
    heading = write_heading(deal(1, SEAHAVEN), 1, "unknown, 50 positions")
    assert read_solutions(heading, variant=SEAHAVEN)[0].verdict == "unknown"
