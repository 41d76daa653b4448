import re

import pytest
from playwright.sync_api import expect

from games import solver
from games.puzzles.tasks import PuzzleKind
from tests.support.programs import eventually
from tests.support.puzzles import add_puzzles, task_of, wrong_move
from tests.support.table import PHONE, board_on, drag, drag_by_finger, grip, marked, press


@pytest.fixture(scope="module")
def site(shared_site):
    add_puzzles(shared_site)
    return shared_site


def says(page, words):
    expect(page.locator("#coach")).to_contain_text(words)


@pytest.mark.parametrize(
    ("screen", "move"), [(PHONE, drag_by_finger), ({}, drag)], ids=["phone", "desktop"]
)
def test_a_visitor_solves_one_puzzle_and_is_shown_the_next(visit, site, screen, move):
    finish, rescue = task_of(PuzzleKind.FINISH), task_of(PuzzleKind.RESCUE)
    page = visit(f"{site.url}/puzzles/finish", **screen)
    assert board_on(page) == finish.line.start
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"Win in {finish.moves} moves")
    move(page, finish.line.moves[0])
    says(page, "Right!")
    move(page, *finish.line.moves[1:])
    says(page, "At the first try")
    expect(page.locator("#rating-change")).to_contain_text("+")

    press(page, "Next puzzle")
    page.wait_for_url("**/puzzles/rescue")
    assert board_on(page) == rescue.line.start
    move(page, wrong := wrong_move(rescue))
    says(page, "That move loses the game")
    eventually(lambda: marked(page, "mistaken") == {wrong.card})
    expect(page.locator("#rating-change")).to_contain_text("−")
    press(page, "Try again")
    eventually(lambda: board_on(page) == rescue.line.start)
    page.reload()
    assert board_on(page) == rescue.line.start
    move(page, wrong)
    press(page, "Show me")
    eventually(lambda: board_on(page) == rescue.line.boards()[-1])


def test_a_tap_never_guesses_and_a_move_made_offline_is_judged_later(visit, site, outage):
    task = task_of(PuzzleKind.FINISH)
    page = visit(f"{site.url}/puzzles/finish")
    board = board_on(page)
    cards = [move.card for move in solver.distinct_moves(board)]
    tops = (column[-1] for column in board.columns if len(column) > 1)
    undecided = next(card for card in tops if cards.count(card) > 1)
    page.mouse.click(*grip(page, undecided))
    assert (marked(page, "selected"), board_on(page)) == ({undecided}, board)
    page.keyboard.press("Escape")

    page.context.set_offline(True)
    says(page, "Reconnecting")
    drag(page, task.line.moves[0])
    page.context.set_offline(False)
    says(page, "Right!")


def test_a_new_visitor_gets_a_puzzle_though_the_first_answer_was_lost(visit, site, outage):
    page = visit(f"{site.url}/robots.txt")
    lost = []

    def lose_first_answer(route):
        if route.request.method == "POST" and not lost:
            lost.append(route.fetch())
            route.abort()
        else:
            route.continue_()

    page.route("**/puzzles/rescue", lose_first_answer)
    page.goto(f"{site.url}/puzzles/rescue")
    assert board_on(page) == task_of(PuzzleKind.RESCUE).line.start
    assert lost


def test_the_last_puzzles_solution_does_not_play_over_the_next(visit, site):
    page = visit(f"{site.url}/puzzles/rescue")
    board_on(page)
    drag(page, wrong_move(task_of(PuzzleKind.RESCUE)))
    says(page, "That move loses the game")

    def answer_after_the_solution(route):
        answer = route.fetch()
        page.wait_for_timeout(500)
        route.fulfill(response=answer)

    page.route("**/puzzles", answer_after_the_solution)
    press(page, "Next puzzle")
    page.wait_for_url(lambda url: not url.endswith("rescue"))
    dealt = board_on(page)
    page.wait_for_timeout(2000)
    assert (board_on(page), marked(page, "suggested")) == (dealt, set())


def test_giving_up_asks_first_while_it_costs_rating(visit, site):
    page = visit(f"{site.url}/puzzles/finish", **PHONE)
    says(page, "Your move")
    press(page, "Give up")
    expect(page.get_by_role("dialog")).to_contain_text("lowers your rating")
    press(page, "Keep trying")
    page.reload()
    expect(page.locator("#says")).to_have_text("Your move")
    press(page, "Give up")
    press(page, "Yes, give up")
    expect(page.locator("#rating-change")).to_contain_text("−")
    press(page, "Try again")
    says(page, "not rated")
    press(page, "Give up")
    says(page, "The solution")


@pytest.mark.parametrize("kind", PuzzleKind)
def test_a_solved_puzzle_is_still_solved_after_a_reload(visit, site, kind):
    line = task_of(kind).line
    page = visit(f"{site.url}/puzzles/{kind}")
    board_on(page)
    drag(page, *line.moves)
    says(page, "At the first try")
    page.reload()
    says(page, "At the first try")
    assert board_on(page) == line.boards()[-1]
    press(page, "Try again")
    says(page, "not rated")
    assert board_on(page) == line.start


def test_a_rescue_says_why_a_move_loses_and_shows_the_win_that_follows(visit, site):
    task = task_of(PuzzleKind.RESCUE)
    page = visit(f"{site.url}/puzzles/rescue")
    board_on(page)
    expect(page.locator("#analyse")).to_be_hidden()
    drag(page, wrong_move(task))
    expect(page.locator("#says-more")).to_have_text(re.compile("Whatever follows|gets stuck"))
    press(page, "Try again")
    eventually(lambda: board_on(page) == task.line.start)
    drag(page, *task.line.moves)
    press(page, "Watch the win")
    solved = task.line.boards()[-1]
    eventually(lambda: board_on(page) != solved)
    page.get_by_role("link", name="Analyse").click()
    page.wait_for_url("**/analysis?*")
    assert board_on(page) == solved
