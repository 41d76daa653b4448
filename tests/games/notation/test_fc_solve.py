"""fc-solve's output, in every form that it prints."""

import pytest

from games.notation import check, read_board, read_solutions, write_board
from games.rules import Malformed, deal
from tests.support import fc_solve
from tests.support.boards import midgame_boards
from tests.support.samples import sample

FORMS = ["", "-t", "-p", "-m", "-m -snx", "-sam", "-sam -snx", "-p -t -sam -sel"]


def checked(text, start=None):
    [solution] = read_solutions(text)
    return check(solution, start)


@pytest.mark.parametrize(
    ("output", "board"),
    [
        ("sentences", "small-nogap"),
        ("recommended", "small-nogap"),
        ("recommended", None),
        ("default", "small-nogap"),
        ("default", None),
        ("cell-gap", "small"),
        ("cell-gap", None),
    ],
)
def test_saved_output_wins(output, board):
    start = board and read_board(sample(f"{board}.board"))
    result = checked(sample(f"fc-solve-{output}.txt"), start)
    assert (result.won, len(result.line.moves), result.note) == (True, 12, None)


def test_a_missing_board_is_named():
    boards = sample("fc-solve-default.txt").split("=" * 20)
    with pytest.raises(Malformed, match="Line 14: No single move leads to this board"):
        checked(("=" * 20).join([boards[0], *boards[3:]]))


def test_output_for_another_board_is_refused():
    with pytest.raises(Malformed, match="not for the one given"):
        checked(sample("fc-solve-cell-gap.txt"), read_board(sample("small-nogap.board")))


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_moves(form):
    middles = [board for board in midgame_boards() if 0 < board.cards_home < 40][::60]
    for start in [deal(24), *middles]:
        text = write_board(start)
        result = checked(fc_solve.run(text, *form.split()), start)
        assert (result.won, result.line) == (True, checked(fc_solve.output(text), start).line)


@pytest.mark.slow
def test_the_form_that_leaves_out_counts_is_named_when_it_fails():
    outputs = {n: fc_solve.run(write_board(deal(n)), "-m", "-sn") for n in range(1, 9)}
    results = [checked(output, deal(number)) for number, output in outputs.items()]
    assert {result.won for result in results} == {True, False}
    assert all(result.won or "run it with -snx" in result.note for result in results)


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_a_board_whose_empty_cell_fc_solve_skips(form):
    text = sample("small.board").replace(" - QC - -", "      QC")
    result = checked(fc_solve.run(text, *form.split()), read_board(text))
    assert (result.won, result.line.start.cells[0]) == (True, "QC")
