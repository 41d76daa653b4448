import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.notation import (
    BareMove,
    Interpretation,
    check,
    read_solutions,
    write_board,
    write_solution,
)
from games.rules import Line, Malformed, Move, deal
from tests.support import fc_solve
from tests.support.boards import board, midgame_boards, random_line
from tests.support.cases import DEAL, WIN
from tests.support.samples import sample

LINE = Line(deal(DEAL), tuple(WIN))
MOVES = write_solution(LINE, DEAL).partition("\n")[2]
CLEAN = f"#{DEAL}\n{MOVES}"
WORDS = MOVES.split()
MIDGAMES = list(midgame_boards())

PASTED = {
    "upper case": str.upper,
    "commas": lambda text: text.replace(" ", ","),
    "tabs": lambda text: text.replace(" ", "\t"),
    "one line": lambda text: text.replace("\n", " "),
    "a move a line": lambda text: text.replace(" ", "\n"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "title": lambda text: f"# 12 best games, week 34\n=====\n\n{text}",
    "title that names the deal": lambda text: f"FreeCell game {text}",
    "title with no hash": lambda text: text.replace("#", "Solution of game "),
    "markdown heading": lambda text: text.replace("#", "## "),
    "title below": lambda text: text.replace("\n", "\nAttempt #2\nMoves: 45\n", 1),
    "initials": lambda text: text.replace("\n", " DB\n", 1),
    "moves after a credit": lambda text: text.replace("\n", " by a friend ", 1),
    "label": lambda text: text.replace("\n", "\nSolution: ", 1),
    "numbers and remarks": lambda _: (
        f"#{DEAL}\n"
        + "".join(f"{number}. {word} (a good one)\n" for number, word in enumerate(WORDS, 1))
    ),
    "hyphens": lambda _: f"#{DEAL}\n" + " ".join(f"{word[0]}-{word[1:]}" for word in WORDS),
    "date and signature": lambda text: text + "12 March 2024\n2024-03-12\n-- JK",
    "credit": lambda text: text.replace("\n", " by a friend (2nd try)\n", 1),
    "full stop and footer": lambda text: text.rstrip() + ".\nThe rest plays itself.\n",
    "code fence": lambda text: f"\n```\n{text}```\n\n",
}


def checked(text, start=None):
    [solution] = read_solutions(text)
    return check(solution, start)


@pytest.mark.parametrize("paste", PASTED.values(), ids=PASTED)
def test_pasted_text_reads_as_clean_text(paste):
    result = checked(paste(CLEAN))
    assert (result.won, result.line, result.note) == (True, LINE, None)


def test_each_heading_starts_a_solution():
    found = read_solutions("#11,982 unwinnable\n\n#7 (1 freecell)\n5a 26\n#8 auto-play off\n1h")
    assert [(one.deal, one.line_number, len(one.moves)) for one in found] == [
        (11982, 1, 0),
        (7, 3, 2),
        (8, 5, 1),
    ]
    assert (found[0].verdict, found[1].cells, found[2].autoplay) == ("unwinnable", 1, False)


def test_a_title_names_a_deal_only_where_nothing_else_does():
    assert checked(f"Week #3\n{MOVES}", LINE.start).won
    assert [one.deal for one in read_solutions(f"{CLEAN}Solution for #1\n5a")] == [DEAL, 1]


def test_fc_solves_output_with_a_board_after_every_move_needs_no_deal():
    assert checked(fc_solve.output(write_board(deal(24)), "-sam", "-p", "-t")).won


@pytest.mark.parametrize("number", [24, 617, 1941])
def test_fc_solves_whole_output_is_read(number):
    start = deal(number)
    result = checked(fc_solve.output(write_board(start)), start)
    assert (result.won, result.reading.autoplay, result.note) == (True, False, None)
    assert list(result.line.moves) == fc_solve.solve(start.columns)


def test_fc_solve_reads_our_mid_game_boards():
    for start in [position for position in MIDGAMES if 0 < position.cards_home < 40][::30]:
        assert checked(fc_solve.output(write_board(start)), start).won


# One free cell and two empty columns: a bare 13 may mean two cards, four, or one.
ROOMY = board("AD QH JC TD 9S", "8S", "", "", "QD", "JS", "QS", "KH", cells="KD KC QC -")


@pytest.mark.parametrize(
    ("moves", "card", "bare_move"),
    [
        ("13 15v1", "TD", BareMove.CELLS_PLUS_ONE),
        ("13 1h", "QH", BareMove.LONGEST_RUN),
        ("13 16", "9S", BareMove.ONE_CARD),
        ("13v3", "JC", None),
    ],
)
def test_a_bare_move_is_read_as_the_next_move_needs_it(moves, card, bare_move):
    result = checked(f"#board auto-play off\n{moves}", ROOMY)
    assert len(result.line.moves) == len(moves.split())
    assert (result.line.moves[0], result.reading) == (
        Move(card, "3"),
        Interpretation(False, bare_move),
    )


def test_a_heading_with_fewer_cells_changes_the_counts_and_binds_the_moves():
    start = board("KS QH JC TD 9S", "")
    assert checked("12", start).line.moves == (Move("KS", "2"),)
    assert checked("#board (1 freecell)\n12", start).line.moves == (Move("TD", "2"),)
    for moves, bad in [("1d 1a", "Move 2 (1a)"), ("12v3", "Move 1 (12v3)")]:
        error = checked(f"#board (1 freecell)\n{moves}", start).error
        assert error == f"{bad}: It needs more cells than the heading's 1"


def test_counts_and_take_backs_are_written_out():
    start = board("KS QH JC", "", "", "6D", home="5C 5S")
    moves = [("QH", "2"), ("JC", "3"), ("JC", "2"), ("QH", "1"), ("5S", "4"), ("5C", "a")]
    line = Line(start, tuple(Move(*move) for move in moves), autoplay=False)
    assert write_solution(line, 1) == "#1 auto-play off\n12v2 23v1 32 21 h4(S) ha(C)\n"


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ("1a b3", "Move 2 (b3): Cell b is empty"),
        ("1a 1a", "Move 2 (1a): That cell is taken — cell b is free"),
        ("21", "Move 1 (21): Column 2 is empty"),
        ("12v4", "Move 1 (12v4): Column 1 does not hold 4 cards"),
        ("13", "Move 1 (13): The J♣ needs a red Q or an empty column"),
        ("h3", "Move 1 (h3): Name the suit to take back, as in h3(C)"),
        ("h1", "Move 1 (h1): Home has no such card to take back"),
        ("h3(S) 1a", "The line stops after move 2, with 9 of 52 cards home"),
    ],
)
def test_a_line_that_fails_names_the_move_and_the_reason(moves, error):
    result = checked(moves, board("KS QH JC", "", "6D", home="5C 5S"))
    assert (result.won, result.error) == (False, error)


def test_the_error_is_that_of_the_reading_that_got_furthest():
    result = checked(" ".join([*WORDS[:30], "hh", *WORDS[30:]]), LINE.start)
    assert result.error.startswith("Move 31 (hh): ")
    assert result.line.moves == LINE.moves[:30]


def test_surplus_moves_win_with_a_note():
    result = checked(CLEAN + "23")
    assert (result.won, result.line) == (True, LINE)
    assert result.note == f"Move {len(WIN) + 1} (23) is surplus: the game is won by then"


def test_a_reading_with_no_surplus_is_preferred():
    start = board("KS", "KH", "KD", "KC", "", "", "", "", home="QC QD QH QS")
    result = checked("1h 2h 3h 4h", start)
    assert (result.won, result.reading.autoplay, result.note) == (True, False, None)


@pytest.mark.parametrize(
    ("text", "start", "message"),
    [
        ("#1\n5a 26\n5e 27", None, "Line 3: '5e' is not a move"),
        ("#1\n5a 26\nzz\n27", None, "Line 3: 'zz' is not a move"),
        ("#1\n5a 26 then 27", None, "Line 2: 'then' is not a move"),
        ("#1\n12v0 5a", None, "Line 2: '12v0' is not a move"),
        ("#1 5a 26 2x 27\n5b", None, "Line 1: '2x' is not a move"),
        ("#1\n5a\n26 frees the ace\n27", None, "Line 3: 'frees' is not a move"),
        ("#617 104 moves\n5a", None, "Line 1: It is not clear where the deal's number ends"),
        ("#11.982x\n5a", None, "Line 1: '11.982x' is not a deal number"),
        ("#11.98\n5a", None, "Line 1: '11.98' is not a deal number: it is not grouped"),
        ("#11,98\n5a", None, "Line 1: '11,98' is not a deal number: it is not grouped"),
        ("#1,1982\n5a", None, "is not a deal"),
        ("#6l7\n5a", None, "Line 1: '6l' is not a deal"),
        ("\n" * 1_000_001, None, "over the limit of 1,000,000 lines"),
        ("\n#0\n5a", None, "Line 2: 0 is not a deal"),
        ("#1 (6 freecells)\n5a", None, "Line 1: There are 4 free cells, not 6"),
        (f"#2\n{write_board(deal(1))}5a", None, "not deal 2"),
        ("#1\n5a", deal(2), "Line 1: This solution is for deal 1, not"),
        ("5a", None, "These moves have no deal"),
        ("I give up.", None, "There are no moves"),
        ("#1\n" + "5a a5\n" * 13_000, None, "at most 25,000 moves"),
        ("é" * (8 * 2**20 + 1), None, "over the limit of 16 MiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_unusable_text_is_named(text, start, message):
    with pytest.raises(Malformed) as error:
        checked(text, start)
    assert message in error.value.message


@settings(max_examples=25)
@given(st.sampled_from(MIDGAMES), st.integers(), st.booleans(), st.text())
def test_any_line_comes_back(start, seed, autoplay, remark):
    line = random_line(random.Random(seed), start, 25, autoplay)
    assert checked(write_solution(line)).line == line
    assert checked(write_solution(line, remark=f"by {remark}")).line == line


_WORDS = st.from_regex(r"[1-8a-dh]{2}(v[0-9a-f])?|h[1-8a-d]\([CDHS]\)", fullmatch=True)


@given(st.lists(_WORDS, min_size=1), st.sampled_from(MIDGAMES))
def test_arbitrary_moves_are_played_legally_as_far_as_they_go(words, start):
    with suppress(Malformed):
        result = checked(" ".join(words), start)
        assert result.line.boards()[-1].won == result.won
        assert len(result.line.moves) <= len(words)


@given(st.text() | st.binary() | st.text("#0158ahv(), \n:"))
def test_arbitrary_text_wins_nothing_and_is_answered_in_one_line(text):
    try:
        answers = [check(solution, LINE.start).error for solution in read_solutions(text)]
    except Malformed as error:
        answers = [error.message]
    assert all(answer.isprintable() for answer in answers)


@pytest.mark.parametrize(
    "name", ["three-cells", "cells-after-words", "cells-in-words", "cells-fcpro"]
)
def test_a_solution_with_three_cells_wins_however_the_heading_says_so(name):
    result = checked(sample(f"{name}.txt"))
    assert (result.won, len(result.line.moves)) == (True, 5)


def test_a_claim_of_no_cells_is_checked():
    assert checked(sample("zero-cells-claim.txt")).error.startswith("Move 2 (5a): It needs more")


@pytest.mark.parametrize(
    ("remark", "cells"),
    [
        ("Attempt: 2 (1 freecell)", 1),
        ("with two free cells", 2),
        ("a 2-cell solution", 2),
        ("(2 freecell)", 2),
        ("no freecells!", 0),
        ("freecells: 3", 3),
        ("3FC", 3),
        ("NumFcs=3 (three cells)", 3),
        ("\n(3 freecells)", 3),
        ("\nNumFcs=2", 2),
        ("Windows 10 FreeCell", 4),
        ("Attempt: 1 FreeCell Pro", 4),
        ("\nI tried two cells and failed", 4),
    ],
)
def test_the_number_of_cells_in_a_heading(remark, cells):
    assert read_solutions(f"#1 {remark}\n5a")[0].cells == cells


@pytest.mark.parametrize("name", ["run-together", "deal-colon-r", "f-for-home"])
def test_other_programs_notations(name):
    result = checked(sample(f"{name}.txt"))
    assert (result.won, result.line.start, len(result.line.moves)) == (True, deal(77), 36)


def test_moves_that_are_run_together_may_be_wrapped_or_follow_the_heading():
    heading, moves = sample("run-together.txt").split()
    assert checked(f"{heading}\n{moves[:-4]}\n{moves[-4:]}").won
    assert checked(f"{heading} {moves}").won


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#1 NumFcs=4 (3 freecells)\n5a", "Line 1: The heading gives both 3 and 4 free cells"),
        ("#1\nsix cells\n5a", "Line 2: There are 4 free cells, not 6"),
        ("#1\n5f 6h", 'Line 1: The moves use both "f" and "h"'),
        ("#1\n375a8h37631b4c3", "Line 2: '375a8h37631b4c3' is not a move"),
        ("#1\n5a\nMove a card from stack 9 to stack 1", "Line 3: FreeCell has no “stack 9”"),
    ],
)
def test_a_doubtful_heading_or_notation_is_named(text, message):
    with pytest.raises(Malformed) as error:
        checked(text)
    assert message in error.value.message
