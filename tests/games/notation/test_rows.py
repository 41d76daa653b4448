"""Boards that are typed in rows, as on the screen."""

import random
from collections import Counter
from itertools import zip_longest

import pytest

from games import solver
from games.notation import read_board, write_board
from games.rules import DECK, Malformed, deal
from tests.support.boards import midgame_boards, random_line
from tests.support.samples import sample

LATE_HEADERS = "Foundations: C-J D-J H-J S-J\nFreecells: QC KD\n"
NUMBERS = "1  2  3  4  5  6  7  8\n"


def headers(position):
    return "".join(write_board(position).splitlines(keepends=True)[:2])


def in_rows(position, write_row):
    rows = zip_longest(*position.columns, fillvalue="")
    return headers(position) + "".join(write_row(row) + "\n" for row in rows)


def spaced(row):
    return " ".join(card.ljust(2) for card in row).rstrip()


def with_tens(row):
    return [card.replace("T", "10") for card in row]


# With each way to write a row, the share of boards that must be read and not just refused.
STYLES = {
    "spaces": (spaced, 0.7),
    "wide": (lambda row: "".join(card.ljust(5) for card in row), 0.7),
    "indented": (lambda row: "    " + spaced(row), 0.5),
    "tens to the left": (lambda row: "".join(card.ljust(4) for card in with_tens(row)), 0.7),
    "tens to the right": (lambda row: " ".join(card.rjust(3) for card in with_tens(row)), 0.7),
    "tens that push": (lambda row: spaced(with_tens(row)), 0.7),
    "tabs": (lambda row: "\t".join(row), 0.9),
    "tabs, trimmed": (lambda row: "\t".join(row).rstrip(), 0.7),
    "commas": (lambda row: ",".join(row), 0.9),
    "a table": (lambda row: "| " + " | ".join(card.ljust(2) for card in row) + " |", 0.5),
    "dashes": (lambda row: " ".join(card or "-" for card in row), 0.9),
    "double spacing": (lambda row: spaced(row) + "\n", 0.7),
}


@pytest.fixture(scope="module")
def positions():
    """From won games, and from a few random moves, which keep the look of a fresh deal."""
    chance = random.Random(1)
    lines = [random_line(chance, deal(chance.randint(1, 32000)), 4, True) for _ in range(25)]
    boards = [*midgame_boards(), *(position for line in lines for position in line.boards())]
    return [position for position in boards if any(position.columns)]


def outcome(text, position):
    try:
        found = read_board(text)
    except Malformed as error:
        found = "refused" if "rows" in error.message else error
    assert found in (position, "refused"), text
    return "read" if found == position else "refused"


@pytest.mark.parametrize(("write_row", "share"), STYLES.values(), ids=STYLES)
def test_rows_are_read_right_or_refused_by_name(positions, write_row, share):
    counts = Counter(outcome(in_rows(position, write_row), position) for position in positions)
    assert counts["read"] >= share * len(positions)


def test_rows_that_lost_their_gaps_are_never_misread(positions):
    for position in positions:
        # Nothing can show a lost gap before a lone card, or in the last row of a fresh deal.
        heights = [len(column) for column in position.columns]
        if sum(heights) > 1 and (sum(heights), max(heights)) != (len(DECK), 7):
            outcome(in_rows(position, lambda row: " ".join(filter(None, row))), position)


def test_rows_under_the_column_numbers_are_always_read(positions):
    for position in positions:
        assert read_board(NUMBERS + in_rows(position, spaced)) == position


def test_columns_with_no_colons_are_still_read(positions):
    counts = Counter(
        outcome(headers(position) + "\n".join(map(" ".join, position.columns)), position)
        for position in positions
    )
    assert counts["read"] >= 0.9 * len(positions)


def test_the_verdict_is_that_of_the_board_on_the_screen():
    position = read_board(sample("rows-midgame.board"))
    assert position == read_board(sample("rows-midgame-as-columns.board"))
    assert solver.solve(position).verdict == "unwinnable"


def test_there_may_be_more_rows_than_columns():
    position = read_board(sample("rows-midgame-long.board"))
    assert position == read_board(sample("foundations-as-cards.board"))
    assert solver.solve(position).verdict == "winnable"


def test_a_deal_whose_first_line_lost_its_indentation_is_the_deal():
    for lines in (zip_longest(*deal(1).columns, fillvalue=""), deal(1).columns):
        assert read_board("\n   ".join(map(" ".join, lines))) == deal(1)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("KS KH KC\nQH QS QD", "It is not clear whether the lines are columns or rows"),
        ("KS    KH       KC\nQH     QS      QD", "Line 3: These look like rows, but it is not"),
        ("   KS    KH       KC\n   QH    QS       QD", "Line 3: These look like rows"),
        ("KS -- KH -- -- KC\n-- QH QS -- -- QD", "Line 3: These look like rows"),
        ("KS\nKH    QS QH\nKC       QD", "These look like rows, but have [1, 3, 2] cards"),
    ],
    ids=["no gaps", "not lined up", "margin or column", "under a gap", "cells above"],
)
def test_unclear_rows_are_refused_by_name(rows, message):
    with pytest.raises(Malformed) as error:
        read_board(LATE_HEADERS + rows)
    assert message in error.value.message


@pytest.mark.parametrize("number", [1, 77, 2**31 + 5])
def test_a_numbered_deal_on_one_line_is_read_in_either_order(number):
    columns = deal(number).columns
    for lines in (columns, zip_longest(*columns, fillvalue="")):
        assert read_board(" ".join(map(" ".join, lines))) == deal(number)


def test_any_other_deck_on_one_line_is_refused():
    with pytest.raises(Malformed, match="by rows or by columns"):
        read_board(" ".join(random.Random(1).sample(DECK, len(DECK))))
