from games.rules import Board, Line, Move, deal
from tests.support.boards import board
from tests.support.cases import DEAL, WIN

LINE = Line(deal(DEAL), tuple(WIN))


def test_written_out_it_passes_the_same_boards_with_autoplay_off():
    line = LINE.written_out()
    assert not line.autoplay
    assert set(LINE.boards()) < set(line.boards())


def test_it_resumes_with_the_columns_and_cells_in_another_order():
    passed = LINE.boards()[20]
    mirrored = Board(passed.columns[::-1], passed.cells[::-1], passed.home)
    rest = LINE.resumed_at(mirrored)
    assert (rest.start, len(rest.moves)) == (mirrored, len(WIN) - 20)
    assert rest.boards()[-1].won
    assert LINE.resumed_at(deal(1)) is None


def test_it_resumes_after_a_circle():
    start = board("9S", "5H")
    line = Line(start, (Move("9S", "a"), Move("9S", "1"), Move("5H", "b")))
    assert line.resumed_at(start).moves == (Move("5H", "b"),)
