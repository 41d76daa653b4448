"""What each move of a win cost."""

from games import solver
from games.analysis import review_jobs
from games.analysis.review_jobs import measure_moves
from games.rules import Line, Move, take_turn
from tests.support.cases import BOARDS, WIN

BEST = solver.shortest(BOARDS[60]).line


def costs_of(line):
    return measure_moves(line.boards(), line.moves)


def test_a_shortest_line_wastes_nothing_even_with_autoplay_off():
    costs = costs_of(BEST)
    assert [cost.before for cost in costs] == list(range(len(BEST.moves), 0, -1))
    assert not any(cost.wasted or cost.better for cost in costs + costs_of(BEST.written_out()))


def test_a_detour_is_blamed_and_no_other_move():
    start = next(board for board in BEST.boards() if None in board.cells and any(board.cells))
    card = next(filter(None, start.cells))
    home, away = (start.variant.cell_places[start.cells.index(each)] for each in (card, None))
    rest = BEST.resumed_at(start).moves
    costs = costs_of(Line(start, (Move(card, away), Move(card, home), *rest)))
    assert [cost.wasted for cost in costs] == [1, 1] + [0] * len(rest)


def test_near_the_end_the_lengths_are_exact_and_the_better_move_is_better():
    boards, costs = BOARDS[60:], measure_moves(BOARDS[60:], WIN[60:])
    assert sum(cost.wasted for cost in costs) == len(costs) - len(BEST.moves) > 0
    for board, cost in zip(boards, costs, strict=False):
        assert not solver.win_within(board, cost.before - 1).line
        if cost.better:
            assert solver.win_within(take_turn(board, cost.better).board, cost.before - 1).line


def test_only_the_end_of_a_very_long_win_is_measured(monkeypatch):
    monkeypatch.setattr(review_jobs, "MAX_MEASURED_MOVES", 5)
    assert measure_moves(BOARDS, WIN) == measure_moves(BOARDS[-6:], WIN[-5:])
