"""The miner's answers are checked with the plain rules and `solve`, not with its own searches."""

from functools import cache
from itertools import count

import pytest

from games import solver
from games.puzzles.mining import mine_game, mine_own_game
from games.puzzles.obvious import obvious_moves
from games.puzzles.tasks import PuzzleKind, fingerprint
from games.rules import Move, take_turn
from games.solver import Verdict
from tests.support.boards import board, legal_moves
from tests.support.puzzles import task_of


def after_each_move(position):
    """By fingerprint, for every legal move."""
    boards = (take_turn(position, move).board for move in legal_moves(position))
    return {fingerprint(after): after for after in boards}


@cache
def mined(kind):
    return next(found.task for seed in count() for found in mine_own_game(seed, [kind]))


def test_a_finish_has_every_win_of_its_length_and_there_is_no_shorter_one():
    task = task_of(PuzzleKind.FINISH)
    levels = [{fingerprint(task.line.start): task.line.start}]
    children = {}
    for _ in range(task.moves):
        assert not any(position.won for position in levels[-1].values())
        children |= {key: after_each_move(position) for key, position in levels[-1].items()}
        levels.append({key: new for old in levels[-1] for key, new in children[old].items()})
    expected = {key: task.moves for key, position in levels[-1].items() if position.won}
    for depth in reversed(range(task.moves)):
        goals = {key for key, at in expected.items() if at == depth + 1}
        expected |= {key: depth for key in levels[depth] if goals & children[key].keys()}
    assert task.answers == expected


def test_a_rescue_has_exactly_the_moves_that_keep_the_game_winnable():
    task = mined(PuzzleKind.RESCUE)
    waiting, seen = [task.line.start], set()
    while waiting:
        for key, after in after_each_move(waiting.pop()).items():
            expected = Verdict.WINNABLE if key in task.answers else Verdict.UNWINNABLE
            assert solver.solve(after).verdict is expected
            if task.answers.get(key, task.moves) < task.moves and key not in seen:
                seen.add(key)
                waiting.append(after)
    assert len(seen) >= task.moves - 1


def test_a_rescues_solution_ends_with_an_empty_cell():
    for task in (mined(PuzzleKind.RESCUE), task_of(PuzzleKind.RESCUE)):
        assert None in task.line.boards()[-1].cells


@pytest.mark.parametrize("kind", PuzzleKind)
def test_most_first_moves_fail_and_the_obvious_ones_do_not_solve_it(kind):
    task = mined(kind)
    first = after_each_move(task.line.start)
    assert len(first.keys() & task.answers.keys() - {fingerprint(task.line.start)}) < len(first) / 2
    boards = [task.line.start]
    for depth in range(1, task.moves + 1):
        tapped = []
        for position in boards:
            results = {m: take_turn(position, m).board for m in solver.distinct_moves(position)}
            tapped += [results[move] for move in obvious_moves(position, results)]
        boards = [after for after in tapped if task.answers.get(fingerprint(after)) == depth]
    assert boards == []


def test_a_win_by_uncovering_the_needed_cards_is_no_puzzle():
    easy = board("9S QS TH", "9H QH TS", "KS JS", "KH JH", "", "", "", "", home="KC KD 8H 8S")
    assert len(solver.shortest(easy).line.moves) > 1
    assert mine_game([easy], list(PuzzleKind)) == []


def test_the_obvious_moves_are_those_home_and_off_the_least_buried_needed_card():
    position = board("AS 4D 9D 5C", "AH 8D", "9C", "3C", home="2C")
    results = {move: take_turn(position, move).board for move in legal_moves(position)}
    assert obvious_moves(position, results) == {Move("3C", "h"), Move("8D", "3")}
