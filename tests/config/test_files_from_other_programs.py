"""Files that people and other programs write, given to the commands."""

import pytest

from games import notation, rules
from tests.support.programs import assert_unusable
from tests.support.samples import SAMPLES, sample


def test_a_heading_with_a_german_number(run):
    assert run("check", SAMPLES / "german-heading.txt").stdout.startswith("#1941: won in 38 moves")


@pytest.mark.parametrize("heading", ["#1 941", "#1\u202f941 by Ann", "Deal 1.941", "#1 941, Ann"])
def test_other_ways_to_group_a_headings_number(heading):
    assert notation.read_solutions(f"{heading}\n1a 15")[0].deal == 1941


def test_typed_numbers_and_variants_as_arguments(run):
    done = run("solve", "1.000-1.001", "1'002", "--variant", "Baker's Game", "--budget", "1")
    headings = [line.split()[:2] for line in done.stdout.splitlines() if line.startswith("#")]
    assert headings == [[f"#{number}", "bakers"] for number in (1000, 1001, 1002)]


def test_a_deal_with_its_cells_on_the_last_line():
    text, seahaven = sample("seahaven-cells-last.board"), rules.find_variant("seahaven")
    assert notation.read_board(text, seahaven) == rules.deal(77, seahaven)
    with pytest.raises(rules.Malformed, match="such as seahaven, name it"):
        notation.read_board(text)


def test_fc_solves_moves_for_a_variant_that_was_not_named(run):
    arguments = "check", SAMPLES / "eight-off-fc-solve.txt", "--deal", "77"
    refused = run(*arguments)
    assert_unusable(refused, "FreeCell has no “freecell ")
    assert "--variant" in refused.stderr
    assert "won in 113 moves" in run(*arguments, "--variant", "eight-off").stdout


def test_fc_solves_report_that_it_found_nothing(run):
    done = run("check", SAMPLES / "fc-solve-unsolved.txt", "--deal", "10", "--variant", "bakers")
    assert_unusable(done, "fc-solve found no solution")
    [headed] = notation.read_solutions("#10 bakers\n" + sample("fc-solve-unsolved.txt"))
    assert notation.check(headed).error.startswith("fc-solve found no solution")


def test_colours_from_a_terminal_hide_no_move_and_no_card():
    def coloured(name):
        return "".join(f"\x1b[1;31m{line}\x1b[0m\n" for line in sample(name).splitlines())

    moves, board = "fc-solve-recommended.txt", "rows-midgame.board"
    assert notation.read_solutions(coloured(moves)) == notation.read_solutions(sample(moves))
    assert notation.read_board(coloured(board)) == notation.read_board(sample(board))


def test_a_damaged_sentence_of_fc_solves_is_named():
    with pytest.raises(rules.Malformed, match="Line 2: This begins like one of fc-solve's moves"):
        notation.read_solutions("#1\nMove a card from stack 0 to the found")
