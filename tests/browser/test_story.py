"""Two people race today's deal, a third watches, both are ranked, and an admin strikes one."""

import re

import pytest
from playwright.sync_api import expect

from games.rules import take_turn
from tests.support import fc_solve
from tests.support.admin import log_in, rule
from tests.support.programs import ROOT, require
from tests.support.site import Site
from tests.support.table import (
    PHONE,
    board_on,
    drag,
    drag_by_finger,
    press,
    resign,
    wait_until_saved,
)


@pytest.fixture
def readme_site(tmp_path):
    command = re.search(r"```sh\n([^#\n]+)", (ROOT / "README.md").read_text())[1].split()
    require(command[0])
    with Site(tmp_path, command, cwd=ROOT, PORT="0") as site:
        yield site


def start_attempt(page):
    press(page, "Play menu")
    page.locator("#play-menu").get_by_role("link", name="Daily").click()
    page.get_by_role("link", name="Play today’s deal").click()
    press(page, "Start my attempt")
    return board_on(page), page.locator("#whoami").inner_text()


def test_the_daily_end_to_end(readme_site, visit):
    site = readme_site
    watcher = visit(f"{site.url}/daily")
    expect(watcher.locator("#playing-panel")).to_be_hidden()

    # Two people, one at a desk and one on a phone, get the same cards.
    first, second = visit(site.url), visit(site.url, **PHONE)
    dealt, first_name = start_attempt(first)
    same, second_name = start_attempt(second)
    assert same == dealt
    line = fc_solve.with_autoplay(dealt)
    drag(first, *line[:3])
    racer = watcher.locator("#playing tr", has_text=first_name)
    expect(racer.locator(".figure").first).to_have_text("3")
    expect(watcher.locator("#playing tr")).to_have_count(2)

    # The third sees only progress, and giving up their own attempt does not change that.
    racer.get_by_role("link").click()
    expect(watcher.get_by_role("heading", name="Sealed")).to_be_visible()
    drag(first, line[3])
    expect(watcher.locator("#moves")).to_have_text("4")
    expect(watcher.locator("[data-card]")).to_have_count(0)
    _, watcher_name = start_attempt(watcher)
    resign(watcher)
    expect(watcher.get_by_role("heading", name="Resigned")).to_be_visible()
    watcher.goto(first.url)
    expect(watcher.get_by_role("heading", name="Sealed")).to_be_visible()

    # The first wins, and may then watch the second. The standings, open all along, rank them.
    standings = visit(f"{site.url}/daily")
    drag(first, *line[4:])
    expect(first.get_by_role("heading", name="Solved!")).to_be_visible()
    wait_until_saved(first)
    first_game = first.url
    first.goto(second.url)
    assert board_on(first) == dealt
    drag_by_finger(second, line[0])
    expect(first.locator("#moves")).to_have_text("1")
    assert board_on(first) == take_turn(dealt, line[0]).board
    drag_by_finger(second, *line[1:])
    for page in (second, first):
        expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    first.goto(first_game)
    wait_until_saved(second)
    leaders = standings.locator("#leaders .name")
    expect(leaders).to_have_text([first_name, second_name])
    second.get_by_role("link", name="Leaderboard", exact=True).click()
    expect(second.locator("#board .mine .figure").nth(1)).to_have_text(str(len(line)))
    second.get_by_role("link", name="By score").click()
    by_score = second.locator("#board .name")
    expect(by_score).to_have_text([first_name, second_name, watcher_name])

    # An admin reads the winner's log, strikes the result, and restores it.
    site.make_admin("referee")
    admin = visit(f"{site.url}/admin/")
    log_in(admin, "referee")
    admin.get_by_role("link", name="Results", exact=True).last.click()
    admin.locator("#searchbar").fill(first_name)
    admin.get_by_role("button", name="Search").click()
    expect(admin.locator("#result_list tbody a")).to_have_count(1)
    admin.locator("#result_list tbody a").click()
    admin.get_by_role("button", name="Give up my attempt").click()
    expect(admin.locator("#log tbody tr")).to_have_count(len(line) + 1)
    result_page = admin.url

    rule(admin, "Strike the result", "These are a solver's moves")
    expect(leaders).to_have_text([second_name])
    expect(by_score).to_have_text([second_name, watcher_name])
    expect(first.get_by_text("struck this result: These are a solver's moves")).to_be_visible()
    admin.goto(result_page)
    press(admin, "Reverse…")
    rule(admin, "Reverse", "It was only a test")
    expect(leaders).to_have_text([first_name, second_name])
    expect(by_score).to_have_text([first_name, second_name, watcher_name])
    expect(first.get_by_text("struck this result")).to_have_count(0)
    assert "Traceback" not in site.output()
