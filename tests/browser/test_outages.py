"""An outage of the site decides no result. Real servers are stopped under real browsers."""

import signal
import time
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games import log, solver
from tests.support.network import Relay
from tests.support.programs import eventually
from tests.support.site import PASSWORD, Client, Site
from tests.support.table import board_on, drag, game_id, press

pytestmark = pytest.mark.usefixtures("outage")


def on(database):
    """These tests are long, and the daily's has both databases."""
    return pytest.mark.parametrize("backend", [database], indirect=True)


@pytest.fixture
def own_site(backend, tmp_path):
    with Site(tmp_path, **backend()) as site:
        yield site
        assert "Traceback" not in site.output()


def client_of(site, page):
    cookie = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    return Client(site, {"Cookie": cookie, "Origin": site.url})


def play_all_but_the_last_move(site, page):
    """They go over a second socket, which is quicker than dragging. Returns the last."""
    line = solver.solve(board_on(page)).line
    client_of(site, page).join(game_id(page)).play(line.moves[:-1])
    eventually(lambda: board_on(page) == line.boards()[-2])
    return line.moves[-1]


def game_of(site, page):
    return site.visitor().get(f"/games/{game_id(page)}").json()


def wait_for_the_end(site, page):
    return eventually(lambda: (game := game_of(site, page))["status"] != "playing" and game)


@on("sqlite")
def test_the_racer_who_finishes_first_in_a_restart_wins_and_the_race_is_not_rated(own_site, visit):
    with Relay(own_site) as slow_network:
        first, second = visit(f"{slow_network.url}/account"), visit(f"{own_site.url}/account")
        for page, name in [(first, "First"), (second, "Second")]:
            page.locator("#sign-up [name=name]").fill(name)
            page.locator("#sign-up [name=password]").fill(PASSWORD)
            press(page, "Make an account")
            expect(page.locator("#whoami")).to_have_text(name)
            page.goto(page.url.replace("/account", "/races"))
        for page in (first, second):
            press(page, "Race now")
            page.wait_for_url("**/races/*")
        race = "/races/" + first.url.rpartition("/")[2]
        last_moves = [play_all_but_the_last_move(own_site, page) for page in (first, second)]

        own_site.stop()
        slow_network.cut_sockets()
        drag(first, last_moves[0])
        time.sleep(2)
        drag(second, last_moves[1])
        own_site.start()
        # The browsers come back in the wrong order, each without waiting for its next try.
        for page in (second, first):
            page.evaluate("dispatchEvent(new Event('online'))")
            assert wait_for_the_end(own_site, page)["status"] == "won"
            slow_network.sockets_cut = False

        expect(first.locator("#room-headline")).to_have_text("First wins")
        expect(first.get_by_text("Its order rests on the racers’ own clocks")).to_be_visible()
        result = own_site.visitor().get(race).json()
        assert (result["rated"], result["unrated_because"]) == (False, "outage_timing")
        own_site.manage("rebuild")
        assert own_site.visitor().get("/leaderboards/ratings").json()["entries"] == []


def test_a_daily_that_is_won_as_an_outage_begins_keeps_its_time(own_site, visit):
    page = visit(f"{own_site.url}/daily/attempt")
    press(page, "Start my attempt")
    last_move = play_all_but_the_last_move(own_site, page)
    asked_at, clock_ms = time.monotonic(), game_of(own_site, page)["elapsed_ms"]
    own_site.stop(signal.SIGKILL)
    drag(page, last_move)
    won_by_ms = clock_ms + (time.monotonic() - asked_at) * 1000
    time.sleep(8)
    own_site.start()

    assert clock_ms - 1000 < wait_for_the_end(own_site, page)["elapsed_ms"] <= won_by_ms
    exported = client_of(own_site, page).get(f"/games/{game_id(page)}/log").json()
    assert log.verify(exported).event["outage_delay_ms"] > 8000
    assert "Games audited: 1" in own_site.manage("audit")


@on("postgresql")
def test_a_tournament_that_closes_in_an_outage_gives_its_players_the_lost_time(own_site, visit):
    organiser, page = own_site.guest(), visit(f"{own_site.url}/deals/1")
    page.wait_for_url("**/games/*")
    closes_at = datetime.now(UTC) + timedelta(seconds=30)
    opens_at = closes_at - timedelta(minutes=1)
    window = {"opens_at": opens_at.isoformat(), "closes_at": closes_at.isoformat()}
    cup = organiser.post("/tournaments", name="Cup", format="set", **window)
    path = f"/tournaments/{cup.json()['id']}"
    page.goto(own_site.url + path)
    press(page, "Join and play")
    press(page, "Deal the cards")
    last_move = play_all_but_the_last_move(own_site, page)

    own_site.stop()
    lost = closes_at - datetime.now(UTC)
    assert lost > timedelta(0)
    time.sleep(lost.total_seconds() + 1)
    drag(page, last_move)
    own_site.start()
    back_at = datetime.now(UTC)

    tournament = organiser.get(path).json()
    assert tournament["phase"] == "running"
    assert datetime.fromisoformat(tournament["closes_at"]) > back_at + lost
    assert organiser.get(f"/games/{game_id(page)}").json()["board"] is None
    assert wait_for_the_end(own_site, page)["status"] == "won"
    eventually(lambda: organiser.get(f"{path}/standings").json()["entries"][0]["wins"] == 1)
