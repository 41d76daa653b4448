import os
import signal

import pytest
from playwright.sync_api import expect

from games import notation, rules
from games.rules import Line, Move, deal
from tests.support.cases import DEAL, HARD_DEAL, LOSING_MOVE, LOSS, WIN
from tests.support.programs import eventually, has_a_job_waiting
from tests.support.site import Site
from tests.support.table import (
    PHONE,
    board_on,
    drag,
    game_id,
    press,
    resign,
    stored_types,
    take_first_hint,
    turn_light_on,
)

LOST = Line(deal(HARD_DEAL), tuple(LOSS)).boards()
NEEDS_A_LONG_SEARCH = 338_741_497
LINE = Line(deal(DEAL), tuple(WIN))


def suggested(page):
    card = page.locator(".card.suggested").get_attribute("data-card")
    return Move(card, page.locator(".place.suggested").first.get_attribute("data-place"))


def test_a_solo_player_is_warned_once_and_hints_then_win(visit, shared_site):
    page = visit(f"{shared_site.url}/solo")
    press(page, "Deal and start")
    board = board_on(page)
    expect(page.locator("#light")).to_have_count(0)
    press(page, "Hint")
    expect(page.get_by_role("dialog")).to_contain_text("Games with hints aren’t ranked")
    press(page, "Play on without")
    expect(page.locator("#hinted")).to_be_hidden()
    assert shared_site.visitor().get(f"/games/{game_id(page)}").json()["seq"] == 0

    press(page, "Hint")
    press(page, "Yes, take a hint")
    while not board.won:
        move = suggested(page)
        expect(page.locator("#advice")).to_contain_text(f"the {move.card.label}")
        drag(page, move)
        expect(page.locator(".suggested")).to_have_count(0)
        if not (board := rules.take_turn(board, move).board).won:
            press(page, "Hint")
    expect(page.locator("#ending-title")).to_have_text("Solved!")
    expect(page.locator("#hinted")).to_be_visible()


@pytest.mark.parametrize("control", ["#hint", "#light"])
def test_a_practice_game_is_not_unranked_without_a_warning(table, shared_site, control):
    page = table(DEAL)
    page.locator(control).click()
    expect(page.get_by_role("dialog")).to_contain_text("Games with hints aren’t ranked")
    press(page, "Play on without")
    expect(page.locator("#light")).not_to_be_checked()
    drag(page, WIN[0])
    assert stored_types(shared_site, page) == ["moved"]


def test_the_winnable_check_shows_the_losing_move_and_offers_to_undo_it(table, shared_site):
    page = table(HARD_DEAL, **PHONE)
    turn_light_on(page)
    lamp = page.locator('#lamp[aria-busy="false"]')
    for number, move in enumerate(LOSS):
        expect(lamp).to_have_text("Winnable" if number < LOSING_MOVE else "Lost")
        expect(page.locator(".suggested")).to_have_count(0)
        drag(page, move)
    assert stored_types(shared_site, page) == ["hinted", *["moved"] * len(LOSS)]
    page.reload()
    expect(page.locator("#advice-text")).to_have_text(
        "This position can’t be won. Undo 4 moves to get back to one that can."
    )
    press(page, "Undo until winnable")
    expect(lamp).to_have_text("Winnable")
    assert board_on(page) == LOST[LOSING_MOVE - 1]


def test_moves_made_while_a_hint_fails_are_kept(table, tmp_path, outage):
    with Site(tmp_path) as site:
        other = site.guest()
        other.join(other.practise(1)).hint(1)
        [worker] = site.solver_processes()
        os.kill(worker, signal.SIGSTOP)
        page = table(DEAL, site)
        take_first_hint(page)
        expect(page.locator("#advice")).to_contain_text("Thinking")
        drag(page, *WIN[:3])
        eventually(lambda: has_a_job_waiting(worker))
        os.kill(worker, signal.SIGKILL)
        expect(page.locator("#notice")).to_contain_text("try again")
        assert stored_types(site, page) == ["moved"] * 3
        assert board_on(page) == LINE.boards()[3]
        expect(page.locator("#advice")).to_be_hidden()


def test_a_hint_is_not_recorded_for_a_player_who_has_left(table, tmp_path, outage):
    with Site(tmp_path) as site:
        other = site.guest()
        other.join(other.practise(1)).hint(1)
        [worker] = site.solver_processes()
        os.kill(worker, signal.SIGSTOP)
        without_the_player = site.client_ports()
        page = table(DEAL, site)
        take_first_hint(page)
        eventually(lambda: has_a_job_waiting(worker))
        game = game_id(page)
        # The browser closes its connections a little after it has closed the page.
        page.context.close()
        eventually(lambda: site.client_ports() <= without_the_player)
        # It queues behind the first, which is therefore over when this one is answered.
        later = other.join(other.practise(2))
        os.kill(worker, signal.SIGCONT)
        later.hint(1)
        assert other.get(f"/games/{game}").json()["seq"] == 0


def test_a_review_leads_to_the_position_before_the_losing_move(table):
    page = table(HARD_DEAL)
    drag(page, *LOSS)
    resign(page)
    expect(page.locator("#verdict")).to_contain_text(f"Move {LOSING_MOVE} lost it.")
    page.locator("#ending-details summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="standard notation").click()
    [solution] = notation.read_solutions(download.value.path().read_bytes())
    assert list(notation.check(solution).line.moves) == LOSS

    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Move {LOSING_MOVE} lost it")
    page.get_by_role("link", name="See the position before it").click()
    assert board_on(page) == LOST[LOSING_MOVE - 1]
    press(page, "One step forward")
    assert board_on(page) == LOST[LOSING_MOVE]


def test_a_pasted_line_plays_up_to_its_bad_move(visit, shared_site, expected_errors):
    expected_errors.append("status of 400")
    page = visit(f"{shared_site.url}/watch")
    page.get_by_role("link", name="Watch a solution").click()
    text = notation.write_solution(Line(LINE.start, LINE.moves[:3]), DEAL) + "d1"
    page.get_by_label("standard notation").fill(text)
    press(page, "Watch")
    expect(page.get_by_role("alert")).to_have_text("Move 4 (d1): Cell d is empty.")
    expect(page.get_by_label("standard notation")).to_have_value(text)

    press(page, "Watch the first 3 moves")
    assert (board_on(page), suggested(page)) == (LINE.start, WIN[0])
    press(page, "Play")
    expect(page.locator("#line-end")).to_be_visible()
    assert board_on(page) == LINE.boards()[3]


def test_a_solver_out_of_budget_says_unknown(table):
    page = table(NEEDS_A_LONG_SEARCH)
    turn_light_on(page)
    expect(page.locator("#lamp")).to_have_text("Unknown", timeout=120_000)
    expect(page.locator("#advice")).to_be_hidden()
    expect(page.get_by_text("No moves left")).to_be_hidden()
