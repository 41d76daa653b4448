import pytest

from games import log
from games.puzzles.judging import Judge, LineStatus
from games.puzzles.tasks import PuzzleKind
from games.rules import Move, Setup
from tests.support.cases import states
from tests.support.puzzles import task_of, wrong_move

each_kind = pytest.mark.parametrize("kind", PuzzleKind)


def events_of(task, *actions):
    start = log.start("game", Setup.from_position(task.line.start))
    return [state.event for state in states(actions, start, 1000)]


def judged(task, *actions):
    return Judge(task).read(events_of(task, *actions))


def change_of_cell(task):
    """How many moves into the solution a card can go from one cell to another, and that move."""
    for done, board in enumerate(task.line.boards()[:-1]):
        if None in board.cells and any(board.cells):
            place = board.variant.cell_places[board.cells.index(None)]
            return done, Move(next(filter(None, board.cells)), place)
    raise AssertionError("The puzzle has no such board")


@each_kind
def test_the_solution_is_right_at_every_move_and_solves_at_the_last(kind):
    task = task_of(kind)
    for done in range(task.moves):
        judge = judged(task, *task.line.moves[:done])
        assert (judge.standing, judge.outcome) == (LineStatus.RIGHT, None)
        assert judge.moves_left == task.moves - done
    judge = judged(task, *task.line.moves)
    assert (judge.standing, judge.outcome) == (LineStatus.SOLVED, (True, 1000 * task.moves))


@each_kind
@pytest.mark.parametrize("back", [log.Undo(), log.Restart()])
def test_a_wrong_move_fails_the_try_though_the_puzzle_can_still_be_solved(kind, back):
    task = task_of(kind)
    judge = judged(task, wrong_move(task))
    assert (judge.standing, judge.moves_to_undo) == (LineStatus.WRONG, 1)
    judge = judged(task, wrong_move(task), back, *task.line.moves)
    assert (judge.standing, judge.outcome) == (LineStatus.SOLVED, (False, 1000))


@each_kind
def test_undoing_a_right_move_costs_nothing_and_gains_nothing(kind):
    task = task_of(kind)
    again_and_again = [task.line.moves[0], log.Undo()] * task.moves
    assert judged(task, *again_and_again).moves_left == task.moves
    assert judged(task, *again_and_again, *task.line.moves).outcome.solved is True


def test_a_move_that_changes_nothing_does_not_count_in_a_rescue():
    task = task_of(PuzzleKind.RESCUE)
    done, move = change_of_cell(task)
    judge = judged(task, *task.line.moves[:done], move)
    assert (judge.standing, judge.moves_left) == (LineStatus.RIGHT, task.moves - done)


def test_a_move_that_changes_nothing_is_one_too_many_in_a_finish():
    task = task_of(PuzzleKind.FINISH)
    done, move = change_of_cell(task)
    assert judged(task, *task.line.moves[:done], move).standing is LineStatus.WRONG


def test_resigning_fails_a_try_unless_it_was_solved_and_expiring_says_nothing():
    task = task_of(PuzzleKind.RESCUE)
    assert judged(task, log.Resign()).outcome.solved is False
    assert judged(task, *task.line.moves, log.Resign()).outcome.solved is True
    assert judged(task, log.Expire()).outcome.solved is None


def test_an_event_that_is_sent_again_is_judged_once():
    task = task_of(PuzzleKind.FINISH)
    events = events_of(task, task.line.moves[0])
    judge = Judge(task).read(events).read(events[-1:])
    assert (judge.standing, judge.moves_left) == (LineStatus.RIGHT, task.moves - 1)
