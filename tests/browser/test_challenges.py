"""A challenge from its link to its rematch, on two phones."""

import re
import sys

from playwright.sync_api import expect

from games import solver
from tests.support.site import Site
from tests.support.table import PHONE, board_on, drag, press, resign, wait_until_saved


def tap(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_a_newcomer_plays_in_two_taps_and_both_compare_and_start_a_rematch(visit, outage, tmp_path):
    with Site(tmp_path) as site:
        play_a_challenge(visit, site)


def restart_a_day_later(site):
    site.stop()
    site.environment["CLOCK_SHIFT_S"] = str(24 * 3600)
    site.program = [sys.executable, "-m", "tests.support.shifted_clock"]
    site.start()


def play_a_challenge(visit, site):
    ann = visit(f"{site.url}/challenges/new", **PHONE)
    ann.get_by_label("Your name").fill("Annika")
    press(ann, "Get a link to send")
    link = ann.locator("#challenge-link").input_value()
    tap(ann, "Play now")
    press(ann, "Deal the cards")
    board = board_on(ann)
    moves = solver.solve(board).line.moves
    drag(ann, *moves[:2])
    wait_until_saved(ann)
    resign(ann)
    expect(ann.get_by_text("The result will come to your inbox")).to_be_visible()
    table, ann = ann, ann.context.new_page()
    ann.goto(f"{site.url}/about")
    expect(ann.locator("#unread")).to_be_hidden()

    restart_a_day_later(site)
    newcomer = visit(link, **PHONE)
    expect(newcomer.get_by_role("heading", level=1)).to_have_text("Annika challenges you")
    tap(newcomer, "Accept and play")
    press(newcomer, "Deal the cards")
    assert board_on(newcomer) == board
    drag(newcomer, *moves)
    expect(newcomer.locator("#challenge-verdict")).to_have_text(
        "You won the challenge against Annika."
    )

    expect(table.locator("#challenge-verdict")).to_contain_text("against you")
    expect(ann.locator("#unread")).to_have_text("1")
    ann.locator("#bell").click()
    ann.get_by_role("link", name=re.compile("against you")).click()
    expect(ann.locator("#unread")).to_be_hidden()
    tap(newcomer, "See the challenge")
    for page in (ann, newcomer):
        tap(page, "Compare the games")
        page.wait_for_url("**/compare/**")
        page.go_back()
        press(page, "Rematch")
        page.wait_for_url("**/play")
    assert ann.url == newcomer.url != f"{link}/play"
