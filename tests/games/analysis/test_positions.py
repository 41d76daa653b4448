import pytest

from games import solver
from games.analysis import positions
from games.analysis.positions import Analysis
from games.rules import Line, deal, take_turn
from games.solver import Verdict
from tests.support.cases import BOARDS, HARD_DEAL, LOSING_MOVE, LOSS

*_, LAST_WINNABLE, LOST = Line(deal(HARD_DEAL), tuple(LOSS[:LOSING_MOVE])).boards()


def steps(board, autoplay=True):
    found = [Analysis.of(board, autoplay=autoplay)]
    while not found[-1].done:
        found.append(found[-1].advanced())
    return found[1:]


@pytest.mark.parametrize("autoplay", [True, False])
def test_each_move_gets_the_verdict_of_its_board_and_the_line_wins(autoplay):
    last = steps(LAST_WINNABLE, autoplay)[-1]
    assert set(last.moves.values()) == {Verdict.WINNABLE, Verdict.UNWINNABLE}
    for move, verdict in last.moves.items():
        after = take_turn(LAST_WINNABLE, move, autoplay=autoplay).board
        assert verdict is solver.solve(after).verdict
    assert (last.verdict, last.line.autoplay) == (Verdict.WINNABLE, autoplay)
    assert last.line.boards()[-1].won


def test_in_a_lost_position_every_move_loses():
    last = steps(LOST)[-1]
    assert {last.verdict, *last.moves.values()} == {Verdict.UNWINNABLE}
    assert last.line is None


def test_near_the_end_the_line_is_proved_shortest():
    last = steps(BOARDS[-4])[-1]
    assert last.optimal
    assert solver.win_within(BOARDS[-4], len(last.line.moves) - 1).verdict is Verdict.UNWINNABLE


def test_a_later_round_settles_what_an_earlier_one_could_not(monkeypatch):
    monkeypatch.setattr(positions, "ROUND_BUDGETS", (10, 400_000))
    first, *_, last = steps(LAST_WINNABLE)
    assert (first.verdict, first.done) == (Verdict.UNKNOWN, False)
    assert Verdict.UNKNOWN not in (last.verdict, *last.moves.values())


def test_what_the_budget_does_not_settle_is_unknown(monkeypatch):
    monkeypatch.setattr(positions, "ROUND_BUDGETS", (4, 8))
    _, last = steps(deal(HARD_DEAL))
    assert {last.verdict, *last.moves.values()} == {Verdict.UNKNOWN}
    assert last.line is None
