"""A walk through every page of a new site, for the checks that all pages must pass."""

from playwright.sync_api import expect

from games import notation, solver
from games.rules import Line, Move, deal
from tests.support.cases import DEAL, HARD_DEAL, LOSS, WIN
from tests.support.programs import eventually
from tests.support.site import PASSWORD
from tests.support.table import board_on, drag, press, resign


def tour(site, page):
    """Yields a name whenever `page` shows something new."""
    for leg in (_as_a_visitor, _at_the_daily, _in_practice, _as_an_admin):
        yield from leg(site, page)


def _open(site, page, *paths):
    for path in paths:
        page.goto(site.url + path)
        yield path


def _as_a_visitor(site, page):
    yield from _open(site, page, "/", "/leaderboards", "/how-to-play", "/solo", "/nowhere")
    rival = site.guest()
    yield from _open(site, page, f"/games/{rival.post('/daily/attempt').json()['id']}", "/daily")
    rival.join(rival.practise(DEAL)).play(WIN)
    yield from _open(site, page, "/solutions")
    solution = notation.write_solution(Line(deal(DEAL), tuple(WIN)), DEAL)
    page.get_by_label("standard notation").fill(solution)
    press(page, "Watch")
    board_on(page)
    yield "a pasted solution"
    yield from _open(site, page, "/api/v1/docs")


def _at_the_daily(site, page):
    eventually(lambda: site.visitor().get("/daily").json()["par"], seconds=120)
    yield from _open(site, page, "/daily/attempt")
    press(page, "Start my attempt")
    moves = solver.solve(board_on(page)).line.moves
    drag(page, *moves[:15])
    yield "a daily game"
    for button in ("Settings", "New", "Resign"):
        press(page, button)
        yield f"the {button} dialog"
        page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "the keys"
    page.keyboard.press("Escape")
    drag(page, *moves[15:])
    expect(page.locator("#placing")).to_contain_text("Rank 1")
    yield "a win"
    day = site.visitor().get("/daily").json()["date"]
    yield from _open(site, page, "/daily", f"/daily/{day}", f"/daily/{day}/solution")


def _in_practice(site, page):
    page.goto(f"{site.url}/deals/{HARD_DEAL}")
    page.wait_for_url("**/games/*")
    board_on(page)
    page.locator("#light").check()
    drag(page, *LOSS)
    expect(page.locator("#back-to-winnable")).to_be_visible()
    drag(page, Move("KH", "h"))
    yield "advice and a refusal"
    resign(page)
    expect(page.locator("#verdict")).to_contain_text("lost it")
    yield "a resigned game"
    page.keyboard.press("ArrowLeft")
    yield "a replay"
    page.goto(f"{page.url}/review")
    yield "a review"
    yield from _open(site, page, f"/deals/{DEAL}/leaderboard", "/leaderboards/solo")


def _as_an_admin(site, page):
    site.make_admin("referee")
    yield from _open(site, page, "/admin/")
    page.get_by_label("Username").fill("referee")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    page.wait_for_url("**/admin/")
    yield "the admin's index"
    yield from _open(site, page, "/admin/results/result/")
    page.locator("#result_list tbody a").first.click()
    page.get_by_label("Reason").wait_for()
    yield "a result in the admin"
