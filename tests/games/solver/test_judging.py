import pickle

import pytest

from games.rules import HOME, IllegalMove, Move, deal, take_turn
from games.solver import Answer, Verdict, distinct_moves, judge, judging, solve
from games.solver.solving import solve_avoiding
from tests.support.boards import legal_moves, midgame_boards
from tests.support.cases import HARD_DEAL, LOSING_MOVE, LOSS, POSITIONS
from tests.support.variants import variant


def before_the_losing_move():
    board = deal(HARD_DEAL)
    for move in LOSS[: LOSING_MOVE - 1]:
        board = take_turn(board, move).board
    return board


@pytest.mark.parametrize("key", ["freecell", "13x0", "4x10", "eight-off", "seahaven"])
def test_the_moves_are_the_legal_ones_with_only_the_first_empty_cell_and_column(key):
    for board in solve(deal(2, variant(key))).line.boards()[::9]:
        places = board.variant
        cells = [place for place in places.cell_places if not board.cell(place)]
        columns = [place for place in places.column_places if not board.column(place)]
        expected = [move for move in legal_moves(board) if move.to not in cells[1:] + columns[1:]]
        assert sorted(distinct_moves(board), key=str) == sorted(expected, key=str)


def test_each_verdict_is_that_of_the_board_after_the_move():
    board = before_the_losing_move()
    judgement = judge(board)
    assert judgement.answer.verdict is Verdict.WINNABLE
    assert list(judgement.moves) == distinct_moves(board)
    assert {answer.verdict for answer in judgement.moves.values()} == {"winnable", "unwinnable"}
    for move, answer in judgement.moves.items():
        after = take_turn(board, move).board
        assert answer.verdict is solve(after).verdict
        assert not answer.line or (answer.line.start == after and answer.line.boards()[-1].won)
    assert pickle.loads(pickle.dumps(judgement)) == judgement


def test_every_move_of_a_lost_board_loses_with_no_more_search():
    judgement = judge(deal(781948))
    assert {answer.verdict for answer in judgement.moves.values()} == {Verdict.UNWINNABLE}
    assert judgement.positions == solve(deal(781948)).positions


@pytest.mark.parametrize("budget", [0, 7, 400])
def test_what_the_budget_does_not_settle_is_unknown_and_can_be_asked_again(budget):
    board = before_the_losing_move()
    judgement = judge(board, budget=budget)
    assert judgement.positions <= budget
    unknown = [move for move, answer in judgement.moves.items() if answer.verdict == "unknown"]
    again = judge(board, moves=unknown[:2]).moves
    assert list(again) == unknown[:2] != []
    assert Verdict.UNKNOWN not in {answer.verdict for answer in again.values()}


@pytest.mark.parametrize("autoplay", [True, False])
def test_a_winning_move_settles_a_board_that_was_unknown(monkeypatch, autoplay):
    def fail_at_the_start(dead, board, budget):
        return Answer(Verdict.UNKNOWN, 0) if board == start else solve_avoiding(dead, board, budget)

    monkeypatch.setattr(judging, "solve_avoiding", fail_at_the_start)
    starts = [*list(midgame_boards())[::120], *(case["board"] for case in POSITIONS[::16])]
    for start in filter(lambda board: solve(board).line and not board.won, starts):
        line = judge(start, autoplay=autoplay).answer.line
        assert line.start == start
        assert line.boards()[-1].won


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        judge(deal(1), moves=[Move("KS", HOME)])
