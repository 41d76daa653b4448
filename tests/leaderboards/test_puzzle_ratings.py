from io import StringIO

import pytest
from django.core.management import call_command

from games import log
from games.jobs.running import do_due_work
from games.puzzles.of_the_day import todays_puzzle
from games.puzzles.tasks import PuzzleKind
from games.puzzles.tries import first_try_solved, start_try
from games.refusal import Refusal
from leaderboards.puzzles.choosing import start_next
from leaderboards.puzzles.models import PuzzleResult
from leaderboards.puzzles.rating import skill_of, skill_of_puzzle
from tests.support.puzzles import stored_puzzle, stored_puzzles, wrong_move
from tests.support.stored import at_once, finish, guest, play

pytestmark = pytest.mark.usefixtures("db")


def solve(player, puzzle, ms_each=0):
    return finish(start_try(player, puzzle).game, puzzle.task.line.moves, ms_each)


def fail(player, puzzle, ms_each=0):
    return finish(start_try(player, puzzle).game, [wrong_move(puzzle.task)], ms_each)


def ratings():
    return list(PuzzleResult.objects.order_by("pk").values())


@pytest.mark.parametrize("kind", PuzzleKind)
def test_a_solution_raises_the_player_and_a_wrong_move_raises_the_puzzle(ann, bob, kind):
    [puzzle] = stored_puzzles(1500, kind=kind)
    solve(ann, puzzle)
    assert skill_of(ann).points > 1500 > (lowered := skill_of_puzzle(puzzle).points)
    fail(bob, puzzle)
    assert skill_of(bob).points < 1500
    assert skill_of_puzzle(puzzle).points > lowered


def test_only_the_first_try_counts(ann):
    puzzle = stored_puzzle()
    game, after_failing = fail(ann, puzzle), ratings()
    finish(game, [log.Undo(), *puzzle.task.line.moves])
    assert solve(ann, puzzle) != game
    assert (ratings(), first_try_solved(puzzle, ann)) == (after_failing, False)


def test_a_try_that_expires_undecided_is_not_rated(ann):
    finish(start_try(ann, puzzle := stored_puzzle()).game, [log.Expire()])
    assert (ratings(), first_try_solved(puzzle, ann)) == ([], None)


def test_a_log_that_does_not_verify_is_not_rated(ann, tamper):
    puzzle = stored_puzzle()
    game = play(start_try(ann, puzzle).game, puzzle.task.line.moves)
    tamper(game, 1, '"at_ms":1000', '"at_ms":1')
    do_due_work()
    assert ratings() == []


def test_a_rebuild_gives_the_same_ratings_even_if_results_came_out_of_order(ann, bob):
    one, other, third = stored_puzzles(1300, 1500, 1700)
    solve(ann, one, ms_each=60_000)
    alone = skill_of(ann)
    # Recorded later, but decided earlier.
    fail(bob, one)
    assert skill_of(ann) != alone
    fail(ann, other)
    solve(bob, other)
    start_try(bob, third)
    before = ratings()
    PuzzleResult.objects.update(mu=99, solved=True)
    call_command("rebuild", stdout=StringIO(), stderr=StringIO())
    assert (len(before), ratings()) == (4, before)


def test_several_processes_rate_each_try_once(committed_db):
    puzzle = stored_puzzle()
    for _ in range(5):
        play(start_try(guest(), puzzle).game, puzzle.task.line.moves)
    at_once(do_due_work)
    together = ratings()
    call_command("rebuild", stdout=StringIO(), stderr=StringIO())
    assert (len(together), ratings()) == (5, together)


def test_the_next_puzzle_is_near_the_players_rating_and_never_comes_twice(ann):
    easy, near, hard = stored_puzzles(500, 1350, 2900)
    assert [start_next(ann).puzzle for _ in range(3)] == [near, easy, hard]
    with pytest.raises(Refusal, match="new to you"):
        start_next(ann)
    assert [first_try_solved(puzzle, ann) for puzzle in (near, easy, hard)] == [False, False, None]


def test_the_next_puzzle_goes_by_the_ratings_that_tries_have_made(ann):
    misjudged, plain, easy = stored_puzzles(1350, 1750, 600)
    solve(guest(), misjudged)
    PuzzleResult.objects.update(puzzle_mu=60)
    assert start_next(ann).puzzle == plain
    solve(strong := guest(), easy)
    PuzzleResult.objects.filter(player=strong).update(mu=60)
    assert start_next(strong).puzzle == misjudged


def test_the_puzzle_of_the_day_stays_all_day_is_served_last_and_changes_overnight(ann, later):
    assert todays_puzzle() is None
    middling, hard = stored_puzzles(1400, 2400)
    assert todays_puzzle() == middling
    assert start_next(ann).puzzle == hard
    assert todays_puzzle() == middling
    later(24 * 3600)
    assert todays_puzzle() == hard
    later(24 * 3600)
    assert todays_puzzle() == middling
