"""Each position of the first lesson needs the idea that it teaches, and no later one."""

from datetime import timedelta

import pytest

from frontend.learning.views import STEPS
from games import solver
from games.rules import HOME, Move, take_turn
from tests.support.stored import known_daily

IDEAS = ["home", "building", "cells", "runs", "empty columns"]


def ideas_in(board, move):
    if move.to == HOME:
        return {"home"}
    if move.to in board.variant.cell_places:
        return {"cells"}
    ideas = {"building" if board.column(move.to) else "empty columns"}
    return ideas | {"runs"} if board.find(move.card)[1][1:] else ideas


def allowed_moves(board):
    """The lesson has no take-backs."""
    return [move for move in solver.distinct_moves(board) if board.find(move.card)[0] != HOME]


def can_win(step, ideas=IDEAS, start=None):
    """By trying every line that uses only these ideas."""
    boards, seen, moves = {start or step.board}, set(), 0
    while boards and not any(board.won for board in boards) and moves != step.max_moves:
        seen |= boards
        boards = {
            take_turn(board, move, autoplay=step.autoplay).board
            for board in boards
            for move in allowed_moves(board)
            if ideas_in(board, move) <= set(ideas)
        } - seen
        moves += 1
    return any(board.won for board in boards)


@pytest.mark.parametrize("at", range(len(IDEAS)), ids=IDEAS)
def test_a_step_needs_its_idea_and_none_that_comes_later(at):
    assert can_win(STEPS[at], IDEAS[: at + 1])
    assert not can_win(STEPS[at], set(IDEAS) - {IDEAS[at]})


def test_the_run_can_move_only_once_the_cell_is_free():
    board = STEPS[IDEAS.index("runs")].board
    assert not any(move.card == "QH" for move in allowed_moves(board))
    assert Move("QH", "2") in allowed_moves(take_turn(board, Move("QS", "3")).board)


def test_in_the_last_step_most_moves_lose_and_so_does_the_only_one_that_builds():
    board = STEPS[-1].board
    wins = {
        move: can_win(STEPS[-1], start=take_turn(board, move).board)
        for move in allowed_moves(board)
    }
    assert 0 < sum(wins.values()) < len(wins) / 2
    assert [wins[move] for move in wins if "building" in ideas_in(board, move)] == [False]


def test_it_is_offered_before_the_daily_only_to_a_newcomer(client, ann):
    def is_offered(query=""):
        return 'id="lesson-offer"' in client.get(f"/daily/attempt{query}").text

    known_daily()
    assert is_offered()
    assert not is_offered("?learned")
    client.force_login(ann)
    assert is_offered()
    ann.change(date_joined=ann.date_joined - timedelta(days=1))
    assert not is_offered()
