"""A loser, a copier and a moderator, on a site that holds wins as a real one does."""

import json
import time

import pytest
from playwright.sync_api import expect

from games import solver
from games.rules import Line
from tests.support.admin import log_in
from tests.support.programs import eventually
from tests.support.site import Site, commands
from tests.support.table import PHONE, board_on, drag, press, resign

# A win in under 12 seconds would be held for that alone.
SLOW_ENOUGH_S = 12.5


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path, FREECELL_REVIEW_PACE="100") as running:
        yield running
        assert "Traceback" not in running.output()


def start_daily(site, visit, **device):
    page = visit(f"{site.url}/daily/attempt", **device)
    press(page, "Start my attempt")
    return page, board_on(page)


def test_a_loser_waits_for_the_solution_and_copies_are_held_and_struck_together(site, visit):
    site.make_admin("referee")
    loser, start = start_daily(site, visit, **PHONE)
    line = solver.solve(start).line
    others = [site.guest() for _ in range(2)]
    sockets = [one.join(one.post("/daily/attempt").json()["id"]) for one in others]
    *moves, last = commands(line.moves)
    # Even gaps leave no pause to think, however slow this machine is.
    for move in moves:
        time.sleep(SLOW_ENOUGH_S / len(moves))
        for socket in sockets:
            socket.send(move)
    for socket in sockets:
        socket.send(last)
        socket.events_up_to(last["seq"])

    drag(loser, line.moves[0])
    resign(loser)
    expect(loser.locator("#solution-opens")).to_contain_text("The solution opens in")
    expect(loser.locator("#replay-analyse")).to_be_hidden()
    loser.goto(f"{site.url}/games/{sockets[0].state['game']['id']}")
    expect(loser.locator("#sealed")).to_contain_text("once you have won it")

    def cases():
        return list(map(json.loads, site.manage("cases", "--json").splitlines()))

    eventually(lambda: sum("copied_line" in case["reasons"] for case in cases()) == 2, 90)
    assert (
        site.visitor()
        .get(f"/daily/{site.visitor().get('/daily').json()['date']}/leaderboard")
        .json()["total"]
        == 0
    )
    moderator = visit(f"{site.url}/admin/")
    log_in(moderator, "referee")
    moderator.get_by_role("link", name="Check the podiums").click()
    moderator.get_by_role("link", name="Today").click()
    cards, podium = moderator.locator("#to-judge article"), moderator.url
    expect(cards).to_contain_text("held for review")
    expect(cards).to_contain_text("1 more player made the same moves")
    cards.first.get_by_role("link", name="Rule on it").click()
    press(moderator, "Give up my attempt and show the cards")
    case = moderator.url

    moderator.goto(podium)
    cards.first.get_by_role("link", name="Play both in step").click()
    for _ in range(3):
        press(moderator, "Next")
    expect(moderator.locator("#turn-verdict")).to_have_text("The same move")
    for side in ("first", "last"):
        shown = board_on(moderator, f".in-step section:{side}-child")
        assert shown == Line(start, line.moves[:3]).boards()[-1]

    moderator.goto(case)
    moderator.get_by_label("All of them").check()
    moderator.get_by_label("Reason").fill("Copied from the solver")
    press(moderator, "Strike the result")
    expect(moderator.get_by_text("2 of 2 selected")).to_be_visible()
    assert cases() == []
