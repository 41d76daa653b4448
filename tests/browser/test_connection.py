"""A bad connection costs no game."""

import signal
import time

import pytest
from playwright.sync_api import expect

from games import solver
from tests.support.boards import legal_moves
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.network import Relay
from tests.support.programs import eventually
from tests.support.site import Client, Site
from tests.support.table import board_on, drag, game_id, press, stored_types, wait_until_saved

pytestmark = pytest.mark.usefixtures("outage")

ROUND_TRIP_S = 0.3
TIME_THE_PLAYER = """new MutationObserver(() => {
        if (document.querySelector("[data-card]")) window.dealtAt ??= performance.now();
    }).observe(document.querySelector("#table"), { childList: true });
    addEventListener("pointerup", () => { window.movedAt = performance.now(); }, true);"""


@pytest.fixture
def network(shared_site):
    with Relay(shared_site) as relay:
        yield relay


def cut(network, *pages):
    network.cut_sockets()
    for page in pages:
        expect(page.locator("#connection")).to_have_text("Offline")


def other_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_a_long_outage_is_waited_out_without_handshakes(table, shared_site, network):
    """Firefox would delay each handshake by more than the one before."""
    page = table(DEAL, network)
    expect(page.locator("#connection")).to_have_text("Connected")
    network.pages_cut, network.handshakes = True, 0
    cut(network, page)
    drag(page, WIN[0])
    for _ in range(2):
        page.wait_for_event("requestfailed", lambda request: request.method == "HEAD")
    assert network.handshakes == 2
    network.pages_cut = network.sockets_cut = False
    assert stored_types(shared_site, page) == ["moved"]


def test_a_game_is_won_though_the_server_is_killed_and_started_in_its_middle(table, tmp_path):
    with Site(tmp_path) as site:
        page = table(DEAL, site)
        drag(page, *WIN[:10])
        site.stop(signal.SIGKILL)
        expect(page.locator("#offline")).to_be_visible()
        drag(page, *WIN[10:20])
        site.start()
        expect(page.locator("#connection")).to_have_text("Connected")
        drag(page, *WIN[20:])
        expect(page.locator("#placing")).to_contain_text("Rank 1 of 1")
        assert stored_types(site, page) == ["moved"] * len(WIN)


def test_moves_that_the_server_could_not_store_are_kept(table, stoppable_postgresql):
    database, site = stoppable_postgresql
    page = table(DEAL, site)
    expect(page.locator("#connection")).to_have_text("Connected")
    database.stop()
    drag(page, *WIN[:3])
    expect(page.locator("#notice")).to_contain_text("cannot use its database")
    database.start()
    expect(page.locator("#game")).to_have_attribute("data-saved", "true")
    assert stored_types(site, page) == ["moved"] * 3
    assert board_on(page) == BOARDS[3]


def test_unsent_moves_outlast_a_reload_and_a_closed_tab(table, shared_site, network):
    page = table(DEAL, network)
    drag(page, *WIN[:2])
    wait_until_saved(page)
    cut(network, page)
    drag(page, *WIN[2:6])
    press(page, "Undo")
    page.reload()
    assert board_on(page) == BOARDS[5]
    drag(page, *WIN[5:])
    expect(page.locator("#unconfirmed")).to_be_visible()
    expect(page.locator("#ending")).to_be_hidden()
    assert len(shared_site.visitor().events(game_id(page))) == 3

    later = page.context.new_page()
    address = page.url
    page.close()
    network.sockets_cut = False
    later.goto(address)
    expect(later.get_by_role("heading", name="Solved!")).to_be_visible()
    assert stored_types(shared_site, later) == [*["moved"] * 6, "undone", *["moved"] * len(WIN[5:])]
    assert not [key for key in later.evaluate("Object.keys(localStorage)") if "outbox" in key]


@pytest.mark.parametrize("offline", [False, True])
def test_a_second_tab_follows_and_can_take_over(table, shared_site, network, offline):
    page = table(DEAL, network)
    tabs = [page, other_tab(page)]
    if offline:
        cut(network, *tabs)
    for count, move in enumerate(WIN[:8], 1):
        drag(tabs[count // 2 % 2], move)
        for tab in tabs:
            expect(tab.locator("#moves")).to_have_text(str(count))
    network.sockets_cut = False
    for tab in tabs:
        assert stored_types(shared_site, tab) == ["moved"] * 8
        assert board_on(tab) == BOARDS[8]
        expect(tab.locator("#notice")).to_be_empty()


def test_moves_overtaken_on_another_device_are_dropped_with_a_message(table, shared_site, network):
    page = table(DEAL, network)
    cut(network, page)
    drag(page, next(move for move in legal_moves(BOARDS[0]) if move != WIN[0]))
    cookie = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    device = Client(shared_site, {"Cookie": cookie}).join(game_id(page), origin=shared_site.url)
    device.play(WIN[:2])
    network.sockets_cut = False
    expect(page.locator("#notice")).to_contain_text("continued in another tab or device")
    assert board_on(page) == BOARDS[2]
    drag(page, WIN[2])
    assert stored_types(shared_site, page) == ["moved"] * 3


def test_delay_costs_a_ranked_game_one_round_trip_and_not_one_per_move(visit, shared_site):
    with Relay(shared_site, ROUND_TRIP_S) as slow:
        page = visit(f"{slow.url}/daily/attempt")
        page.evaluate(TIME_THE_PLAYER)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        press(page, "Start my attempt")
        moves = solver.solve(board_on(page)).line.moves
        drag(page, *moves[:-1])
        assert [url for url in requests if url.endswith((".js", ".css", game_id(page)))] == []
        # A script can be done before the socket is open, which no person could.
        expect(page.locator("#connection")).to_have_text("Connected")
        drag(page, moves[-1])
        wait_until_saved(page)
        played_s = page.evaluate("movedAt - dealtAt") / 1000
    ranked_s = shared_site.visitor().get(f"/games/{game_id(page)}").json()["elapsed_ms"] / 1000
    # The margin is for a busy machine. A round trip per move would be ten seconds or more.
    assert ROUND_TRIP_S * 0.9 < ranked_s - played_s < ROUND_TRIP_S + 4


def test_a_start_whose_answer_is_lost_deals_no_second_game(table, shared_site):
    page = table(DEAL)
    page.goto(f"{shared_site.url}/solo")
    started = []

    def lose_the_answer(route):
        started.append(route.fetch().json()["url"])
        route.abort()

    page.route("**/solo", lose_the_answer, times=1)
    press(page, "Deal and start")
    expect(page.get_by_role("alert")).to_contain_text("No answer came")
    press(page, "Deal and start")
    expect(page).to_have_url(shared_site.url + started[0])


def test_the_devices_clock_and_a_frozen_tab_change_no_ranked_time(table, shared_site):
    asked_at = time.monotonic()
    page = table(DEAL)
    dealt_by = time.monotonic()
    page.clock.set_system_time("2001-01-01")
    drag(page, WIN[0])
    device = page.context.new_cdp_session(page)
    device.send("Page.setWebLifecycleState", {"state": "frozen"})
    time.sleep(1)
    device.send("Page.setWebLifecycleState", {"state": "active"})
    page.clock.set_system_time("2099-01-01")
    drag(page, *WIN[1:-1])
    last_move_at = time.monotonic()
    drag(page, WIN[-1])
    wait_until_saved(page)
    result = shared_site.visitor().get(f"/games/{game_id(page)}/log").json()["result"]
    assert last_move_at - dealt_by <= result["time_ms"] / 1000 <= time.monotonic() - asked_at


def test_a_tab_that_has_slept_does_not_overwrite_the_other_tabs_unsent_moves(
    table, shared_site, network
):
    page = table(DEAL, network)
    sleeper = page.context.new_page()
    sleeper.route_web_socket("**/ws/**", lambda socket: socket.close())
    sleeper.add_init_script(
        "addEventListener('storage', (event) => window.awake || event.stopImmediatePropagation())"
    )
    sleeper.goto(page.url)
    drag(page, *WIN[:4])
    wait_until_saved(page)
    cut(network, page)
    sleeper.evaluate("window.awake = true")
    drag(page, *WIN[4:9])
    eventually(lambda: '"seq":9' in sleeper.evaluate("Object.values(localStorage).join()"))
    drag(sleeper, WIN[0])
    expect(sleeper.locator("#notice")).to_contain_text("Another tab has newer moves")
    network.sockets_cut = False
    assert stored_types(shared_site, page) == ["moved"] * 9
