from itertools import zip_longest

import pytest

from games.notation import check, read_board, read_setup, read_solutions, write_board
from games.notation.headings import write_heading
from games.rules import Malformed, all_variants, deal
from tests.support import fc_solve
from tests.support.variants import BAKERS, SEAHAVEN, variant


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


@pytest.mark.parametrize("text", ["12 111", "111\n12 13", "12 13\n111"])
def test_a_move_that_could_be_two_is_refused(text):
    with pytest.raises(Malformed, match="'111' is ambiguous: write 1-11 or 11-1"):
        read_solutions(text, variant=variant("11x4"))


def test_a_solution_is_not_checked_against_a_board_of_another_variant():
    with pytest.raises(Malformed, match="This solution is for FreeCell, but the board"):
        check(read_solutions("1a")[0], deal(1, SEAHAVEN))


@pytest.mark.slow
@pytest.mark.parametrize("form", ["", "-p", "-m", "-m -snx", "-sam -snx", "-p -t -sam -sel"])
@pytest.mark.parametrize(
    ("key", "number", "options"),
    [
        ("seahaven", 2, "--game seahaven"),
        ("eight-off", 2, "--game eight_off"),
        ("bakers", 4502, "--game bakers_game"),
        ("10x1", 2, "--stacks-num 10 --freecells-num 1"),
        ("9x0", 3234, "--stacks-num 9 --freecells-num 0"),
        ("6x7", 2, "--stacks-num 6 --freecells-num 7"),
    ],
)
def test_fc_solves_wins(key, number, options, form):
    start = deal(number, variant(key))
    output = fc_solve.run(write_board(start), *options.split(), *form.split(), preset=None)
    assert check(read_solutions(output, variant=start.variant)[0], start).won


def test_a_verdict_may_follow_the_variants_key():
    heading = write_heading(deal(1, SEAHAVEN), 1, "unknown, 50 positions")
    assert read_solutions(heading, variant=SEAHAVEN)[0].verdict == "unknown"


@pytest.mark.parametrize(
    ("heading", "key"),
    [
        ("#617 seahaven", "seahaven"),
        ("#617 Seahaven Towers, by hand", "seahaven"),
        ("Seahaven Towers game 617", "seahaven"),
        ("Baker’s Game\n#617", "bakers"),
        ("Seahaven Towers game 617\n#617", "seahaven"),
        ("#617\nVariant: Eight Off", "eight-off"),
        ("#617 (Baker's Game 8x4)", "bakers"),
        ("#617 FreeCell 10×1", "10x1"),
        ("#617 8X4", "freecell"),
        ("#617 J. Baker, Baker's Dozen fan", "freecell"),
    ],
)
def test_a_heading_or_a_title_names_the_variant(heading, key):
    [solution] = read_solutions(f"{heading}\n1a 2h")
    assert (solution.start, len(solution.moves)) == (deal(617, variant(key)), 2)


def test_each_solution_in_a_file_has_its_own_variant():
    solutions = read_solutions("#1 13x0\n1-13\n#2\n1a\n#3 eight-off\n8k")
    assert [each.variant.key for each in solutions] == ["13x0", "freecell", "eight-off"]
    solutions = read_solutions("Seahaven Towers\n#1\n1a\n#2\n110")
    assert [each.variant.key for each in solutions] == ["seahaven", "seahaven"]
    solutions = read_solutions("Seahaven game 1\n1a\nGame 2\n1a")
    assert [each.variant.key for each in solutions] == ["seahaven", "freecell"]


@pytest.mark.parametrize(
    ("text", "given", "message"),
    [
        ("#617 seahaven", BAKERS, "Line 1: Both Baker's Game and Seahaven Towers are given"),
        ("#617 freecell", BAKERS, "Line 1: Both Baker's Game and FreeCell are given"),
        ("Seahaven, game 617", BAKERS, "Line 1: Both Baker's Game and Seahaven Towers"),
        ("#617 bakers 8x2", None, "Line 1: Both Baker's Game and FreeCell 8×2 are given"),
        ("#617 14x4", None, "Line 1: '14x4' is not a variant"),
    ],
)
def test_a_variant_that_is_in_doubt_is_refused(text, given, message):
    with pytest.raises(Malformed, match=message):
        read_solutions(f"{text}\n1a 2h", variant=given)
    with pytest.raises(Malformed, match=message):
        read_board(f"{text}\n{write_board(deal(617))}", given)


def test_a_board_of_every_variant_is_read_back_from_its_heading():
    for each in all_variants():
        assert read_board(write_heading(deal(617, each), None, "unknown")) == deal(617, each)


@pytest.mark.parametrize("text", ["#617 bakers", "Baker's Game #617", "617 (bakers)"])
def test_a_deal_number_keeps_its_variant(text):
    assert read_setup(text).key == "bakers:617"


@pytest.mark.parametrize("key", ["eight-off", "seahaven", *(f"{n}x4" for n in (4, 7, 9, 10, 13))])
def test_a_deal_of_another_size_is_not_taken_for_classic_freecell(key):
    dealt = deal(617, variant(key))
    text = write_board(dealt).splitlines()[1] + "\n" if any(dealt.cells) else ""
    with pytest.raises(Malformed, match=f"another variant, such as {key}, name it"):
        read_board(text + "\n".join(map(" ".join, dealt.columns)))
