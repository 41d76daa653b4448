from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.notation import MAX_BOARD_BYTES, read_board, read_deal_or_board, write_board
from games.rules import DECK, Board, Malformed, deal
from tests.support.boards import board, cards_on
from tests.support.samples import sample

DEALT = deal(617)
CLEAN = "".join(" ".join(column) + "\n" for column in DEALT.columns)
ROWS = "".join(" ".join(row) + "\n" for row in zip_longest(*DEALT.columns, fillvalue=""))
LATE = board(
    "", "KS QH JC", "", "KH", "KD QS", "KC", "QD", "", cells="- QC - -", home="TC JD JH JS"
)
LATE_HEADERS = "Foundations: H-J C-10 D-J S-J\nFreecells: - QC\n"
LATE_COLUMNS = ["", "KS QH JC", "", "KH", "KD QS", "KC", "QD", ""]

PASTED = {
    "lower case": str.lower,
    "tens": lambda text: text.replace("T", "10"),
    "symbols": lambda text: text.translate(str.maketrans("CDHS", "♣♦♥♠")),
    "outlined symbols": lambda text: text.translate(str.maketrans("CDHS", "♧♢♡♤")),
    "emoji": lambda text: text.replace("H", "♥\ufe0f"),
    "commas": lambda text: text.replace(" ", ", "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "quoted": lambda text: "\n".join(
        '"' + '";"'.join(row.split()) + '"' for row in text.split("\n")
    ),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "title": lambda text: "FreeCell: deal #617, as played\n\n" + text,
    "title in Latin-1": lambda text: ("Donne préférée\n" + text).encode("latin-1"),
    "column numbers above": lambda text: "1 2 3 4 5 6 7 8\n" + text,
    "footer": lambda text: text + "\nSent from my phone",
    "blank lines around": lambda text: f"\n \n{text}\n\n",
}


@pytest.mark.parametrize("layout", [CLEAN, ROWS], ids=["columns", "rows"])
@pytest.mark.parametrize("paste", PASTED.values(), ids=PASTED)
def test_pasted_text_reads_as_clean_text(paste, layout):
    assert read_board(paste(layout)) == DEALT


@pytest.mark.parametrize(
    "columns",
    [
        "\n".join(f": {column}" for column in LATE_COLUMNS),
        "\n\n".join(f":{column}" for column in LATE_COLUMNS),
        "\n".join(f"{number}: {column}" for number, column in enumerate(LATE_COLUMNS, 1)),
        "\n".join(column or ":" for column in LATE_COLUMNS),
        "\n".join(LATE_COLUMNS) + "\n\n\n",
        "\n".join(LATE_COLUMNS).rstrip(),
    ],
)
def test_empty_columns_keep_their_places(columns):
    assert read_board(LATE_HEADERS + columns) == LATE


def test_it_is_written_as_fc_solve_reads_it():
    assert write_board(LATE).splitlines()[:4] == [
        "Foundations: C-T D-J H-J S-J",
        "Freecells: - QC - -",
        ":",
        ": KS QH JC",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("AD", "7D"), "7D is on line 1 and again on line 2; AD is missing"),
        (CLEAN.replace("AD ", ""), "AD is missing"),
        ("Foundations: D-A\n" + CLEAN, "AD is on line 1 and again on line 3"),
        ("7D AD", "AC, AH, AS, 2C, 2D, 2H, 2S, 3C and 42 more are missing"),
        (CLEAN.replace("AD", "1D"), "Line 2: '1D' is not a card"),
        (CLEAN.replace("\n", "\nand then\n", 1), "Line 2: 'and' is not a card"),
        ("Foundations: H-14\n" + CLEAN, "Line 1: 'H-14' is not a foundation"),
        ("Freecells: - - - - AD\n" + CLEAN, "Line 1: There are 4 free cells, not 5"),
        ("Freecells:\nFreecells:\n" + CLEAN, "Line 2: A board has only one such line"),
        (CLEAN.replace("\n", " ", 1), "8 columns, not 7"),
        (CLEAN.replace(" ", "\n", 1), "8 columns, not 9"),
        (ROWS.replace(" ", "\n", 1), "These look like rows, but have [1, 7, 8, 8, 8, 8, 8, 4]"),
        ("2: " + CLEAN, "Line 1: Column 2 stands in the place of column 1"),
        ("", "no board"),
        (CLEAN + " " * MAX_BOARD_BYTES, "over the limit of 16 KiB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(Malformed) as error:
        read_board(text)
    assert message in error.value.message


def test_a_number_can_stand_for_a_board():
    assert read_deal_or_board("\ufeff#11,982\r\n") == 11982
    assert read_deal_or_board("Game #617") == 617
    assert read_deal_or_board(f"#11,982\n{CLEAN}") == DEALT


@st.composite
def boards(draw):
    home = draw(st.tuples(*[st.integers(0, 13)] * 4))
    left = draw(st.permutations([card for card in DECK if card.rank > home[card.suit]]))
    cells = tuple(left.pop() if left and draw(st.booleans()) else None for _ in range(4))
    columns = [()] * 8
    for card in left:
        columns[draw(st.integers(0, 7))] += (card,)
    return Board(tuple(columns), cells, home)


@given(boards())
def test_any_board_comes_back(position):
    assert read_board(write_board(position)) == position


@given(boards(), st.integers(0, 250), st.integers(0, 4), st.text("AKT10HS♥:-, \n", max_size=4))
def test_a_damaged_board_is_whole_or_refused(position, at, cut, inserted):
    text = write_board(position)
    with suppress(Malformed):
        found = read_board(text[:at] + inserted + text[at + cut :])
        assert (sorted(cards_on(found)), len(found.columns)) == (sorted(DECK), 8)


@given(st.text() | st.binary())
def test_arbitrary_text_is_refused_in_one_line(text):
    with pytest.raises(Malformed) as error:
        read_board(text)
    assert error.value.message.isprintable()


@pytest.mark.parametrize("name", ["column-labels", "one-line", "bracket-lists"])
def test_other_ways_to_write_a_deal(name):
    assert read_board(sample(f"{name}.board")) == deal(77)


@pytest.mark.parametrize("name", ["foundations-as-cards", "trailing-comment", "two-dashes-cell"])
def test_other_ways_to_write_the_headers(name):
    position = read_board(sample(f"{name}.board"))
    assert (position.home, position.cells) == ((3, 4, 2, 3), ("QD", "9H", None, None))
    assert (position.columns[0], position.columns[5]) == (("KH", "QS", "JH"), ("6C",))


@pytest.mark.parametrize(
    ("cells", "place"), [("  QC", 0), ("      QC        ", 1), (" " * 14 + "QC", 3), ("   QC", 0)]
)
def test_spaces_are_empty_cells_only_where_fc_solve_would_print_them(cells, place):
    assert read_board(write_board(LATE).replace(" - QC - -", cells)).cells.index("QC") == place


def test_a_comment_line_is_no_empty_column():
    assert read_board(LATE_HEADERS + "\n# note\n".join(LATE_COLUMNS)) == LATE
