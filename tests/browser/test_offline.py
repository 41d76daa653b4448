"""What pages say and do while moves wait, or while the server is out of reach."""

import json

import pytest
from playwright.sync_api import expect

from games import solver
from games.rules import Board, Card
from tests.support.cases import BOARDS, DEAL, HARD_DEAL, LOSS, WIN
from tests.support.network import Relay
from tests.support.programs import eventually
from tests.support.site import Client
from tests.support.table import (
    PHONE,
    board_on,
    boxes,
    drag,
    game_id,
    press,
    stored_types,
    take_first_hint,
    turn_light_on,
    wait_until_saved,
)

pytestmark = pytest.mark.usefixtures("outage")

TOO_LATE = "ended before your last moves reached the server"
# The watch page picks its own game, so the test makes a mini table directly.
SHOW_ON_A_MINI_TABLE = """async (game) => {
    const from = document.querySelector("script[type=module]").src;
    const { MiniTable } = await import(new URL("../watch/mini-table.js", from));
    const href = new URL("../../css/screens.css", from);
    const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    await new Promise((onload) => document.head.append(Object.assign(styles, { onload })));
    new MiniTable(document.body, game);
}"""


@pytest.fixture
def network(shared_site):
    with Relay(shared_site) as relay:
        yield relay


@pytest.fixture
def daily(visit, network):
    page = visit(f"{network.url}/daily/attempt", **PHONE)
    press(page, "Start my attempt")
    expect(page.locator("#connection")).to_have_text("Connected")
    return page


@pytest.fixture
def practice(table, network):
    page = table(DEAL, network)
    expect(page.locator("#connection")).to_have_text("Connected")
    return page


def cut(network, page):
    network.cut_sockets()
    expect(page.locator("#connection")).to_have_text("Offline")


def mend(network, page):
    network.sockets_cut = False
    expect(page.locator("#connection")).to_have_text("Connected")


def leave_for(page, network, path):
    """Close the table, and open another page once the connection is back."""
    later = page.context.new_page()
    page.close()
    network.sockets_cut = False
    later.goto(network.url + path)
    return later


def resign_on_another_device(site, page):
    cookie = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    device = Client(site, {"Cookie": cookie}).join(game_id(page), origin=site.url)
    device.ask({"type": "resign", "id": "elsewhere", "seq": 1})


def outboxes(page):
    return [key for key in page.evaluate("Object.keys(localStorage)") if "outbox" in key]


def seq_of(site, game):
    return site.visitor().get(f"/games/{game}").json()["seq"]


def test_a_daily_won_offline_names_its_deadline_and_is_sent_by_any_page(
    daily, network, shared_site
):
    game, moves = game_id(daily), solver.solve(board_on(daily)).line.moves
    cut(network, daily)
    expect(daily.locator("#offline")).to_contain_text("the clock is running")
    expect(daily.locator("#offline")).to_contain_text("an hour after")
    drag(daily, *moves)
    expect(daily.locator("#unconfirmed")).to_contain_text("an hour after")
    page = leave_for(daily, network, "/how-to-play")
    expect(page.locator("#page-notices")).to_contain_text("they won the game")
    assert shared_site.visitor().get(f"/games/{game}").json()["status"] == "won"
    assert outboxes(page) == []


def test_a_page_with_nothing_to_send_loads_no_code_for_it(visit, shared_site):
    page = visit(f"{shared_site.url}/how-to-play")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert any(name.endswith("waiting-moves.js") for name in loaded)
    assert [name for name in loaded if "/net/" in name] == []


def test_leaving_warns_only_while_moves_are_unsent(practice, network):
    warnings = []
    practice.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    drag(practice, WIN[0])
    wait_until_saved(practice)
    practice.reload()
    assert warnings == []
    cut(network, practice)
    drag(practice, WIN[1])
    practice.reload()
    assert warnings == ["beforeunload"]


@pytest.mark.parametrize("leaves", [False, True])
def test_moves_that_come_after_the_end_are_dropped_with_a_message(
    practice, network, shared_site, leaves
):
    cut(network, practice)
    drag(practice, *WIN[:2])
    resign_on_another_device(shared_site, practice)
    page = leave_for(practice, network, "/") if leaves else practice
    network.sockets_cut = False
    expect(page.get_by_text(TOO_LATE)).to_be_visible()
    assert outboxes(page) == []


def test_another_player_on_the_browser_neither_sends_nor_loses_waiting_moves(
    practice, network, shared_site
):
    game, cookies = game_id(practice), practice.context.cookies()
    cut(network, practice)
    drag(practice, *WIN[:2])
    practice.context.clear_cookies()
    page = leave_for(practice, network, "/deals/1")
    page.wait_for_url("**/games/*")
    page.goto(f"{network.url}/games/{game}")
    expect(page.locator("#page-notices")).to_contain_text("when its player signs in")
    assert seq_of(shared_site, game) == 0
    page.context.add_cookies(cookies)
    page.goto(network.url)
    expect(page.locator("#page-notices")).to_contain_text("have been saved")
    assert seq_of(shared_site, game) == 2


def test_stale_entries_in_storage_are_cleared_silently(table, shared_site):
    page = table(DEAL)
    undo = {"type": "undo", "id": "old", "seq": 1}
    entries = {
        "outbox gone": json.dumps({"first": 1, "commands": [undo]}),
        "outbox ../?#": "{",
        f"outbox {game_id(page)}": json.dumps({"first": 1, "commands": [None]}),
    }
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    page.goto(f"{shared_site.url}/how-to-play")
    assert eventually(lambda: outboxes(page) == [])
    expect(page.locator("#page-notices p:visible")).to_have_count(0)


def test_a_table_that_has_lost_its_cookie_keeps_its_moves_until_the_player_is_back(
    daily, network, shared_site
):
    game, cookies = game_id(daily), daily.context.cookies()
    line = solver.solve(board_on(daily)).line
    daily.context.clear_cookies()
    cut(network, daily)
    drag(daily, line.moves[0])
    network.sockets_cut = False
    expect(daily.locator("#connection")).to_have_text("Signed out")
    assert daily.locator("#signed-out").evaluate("it => it.scrollHeight <= it.clientHeight")
    drag(daily, line.moves[1])
    assert board_on(daily) == line.boards()[2]
    daily.locator("#signed-out").get_by_role("link", name="Sign in").click()
    way_back = daily.locator("[name=next]").input_value()
    assert (way_back, seq_of(shared_site, game)) == (f"/games/{game}", 0)
    daily.context.add_cookies(cookies)
    daily.goto(network.url + way_back)
    wait_until_saved(daily)
    assert seq_of(shared_site, game) == 2


@pytest.mark.parametrize("control", ["#hint", "#light"])
def test_advice_is_refused_offline(practice, network, shared_site, control):
    cut(network, practice)
    practice.locator(control).click()
    expect(practice.locator("#notice")).to_contain_text("need a connection")
    drag(practice, WIN[0])
    mend(network, practice)
    assert stored_types(shared_site, practice) == ["moved"]
    expect(practice.locator("#light")).not_to_be_checked()


@pytest.mark.parametrize("ask", [take_first_hint, turn_light_on])
@pytest.mark.parametrize("leaves", [False, True])
def test_advice_asked_on_a_dead_connection_is_not_sent_later(
    practice, network, shared_site, ask, leaves
):
    game = game_id(practice)
    network.losing = {"up"}
    ask(practice)
    drag(practice, WIN[0])
    cut(network, practice)
    expect(practice.locator("#notice")).to_contain_text("need a connection")
    network.losing = set()
    page = leave_for(practice, network, "/") if leaves else practice
    network.sockets_cut = False
    assert eventually(lambda: outboxes(page) == [])
    assert [event["type"] for event in shared_site.visitor().events(game)[1:]] == ["moved"]


@pytest.mark.parametrize("moves", [0, 1])
def test_a_hint_whose_answer_was_lost_is_shown_when_the_connection_is_back(
    practice, network, moves
):
    network.losing = {"down"}
    take_first_hint(practice)
    eventually(lambda: b'"verdict"' in b"".join(network.lost))
    cut(network, practice)
    drag(practice, *WIN[:moves])
    network.losing = set()
    mend(network, practice)
    expect(practice.locator(".card.suggested")).to_have_count(1)
    assert board_on(practice) == BOARDS[moves]


@pytest.mark.parametrize("silently", [False, True])
def test_the_winnable_check_does_not_stay_green_without_a_connection(table, network, silently):
    page = table(HARD_DEAL, network)
    turn_light_on(page)
    expect(page.locator("#lamp")).to_have_text("Winnable")
    if silently:
        network.losing = {"up"}
    else:
        cut(network, page)
    drag(page, *LOSS)
    expect(page.locator("#lamp")).to_have_text("Checking…" if silently else "Unknown")
    cut(network, page)
    network.losing = set()
    mend(network, page)
    expect(page.locator("#lamp")).to_have_text("Lost")


def test_live_pages_say_reconnecting_and_stop_their_clocks(visit, network, shared_site):
    game = shared_site.guest().post("/daily/attempt").json()["id"]
    clocks = {
        "/watch": ".screen-head",
        "/daily": "#playing tr",
        f"/games/{game}": "#time",
        "/leaderboards": "h1",
    }
    first, pages = visit("about:blank"), {}
    for path, clock in clocks.items():
        pages[clock] = page = first.context.new_page()
        page.goto(network.url + path)
        expect(page.locator(clock).first).to_be_visible()

    def notices():
        return [
            page.get_by_text("Reconnecting…").locator("visible=true") for page in pages.values()
        ]

    def times():
        return [page.locator(clock).first.inner_text() for clock, page in pages.items()]

    def times_after_a_tick():
        first.wait_for_timeout(1100)
        return times()

    network.cut_sockets()
    for notice in notices():
        expect(notice).to_have_count(1)
    stopped = times_after_a_tick()
    assert times_after_a_tick() == stopped
    network.sockets_cut = False
    for notice in notices():
        expect(notice).to_have_count(0)
    eventually(lambda: all(times()[running] != stopped[running] for running in (1, 2)))


def test_a_sealed_table_shows_how_many_cards_are_home(visit, shared_site):
    player = shared_site.guest()
    game = player.post("/daily/attempt").json()["id"]
    socket = player.join(game)
    columns = tuple(tuple(map(Card, column)) for column in socket.state["layout"])
    line = solver.solve(Board(columns, (None,) * 4, (0,) * 4)).line
    count = next(at for at, board in enumerate(line.boards()) if board.cards_home >= 15)
    page = visit(f"{shared_site.url}/games/{game}")
    page.evaluate(SHOW_ON_A_MINI_TABLE, socket.state["game"])
    socket.play(line.moves[:count])
    home = line.boards()[count].cards_home

    def backs_home(table):
        corners = {(box["x"], box["y"]) for box in boxes(page, f"{table} .foundation")}
        return sum((box["x"], box["y"]) in corners for box in boxes(page, f"{table} .back"))

    assert eventually(lambda: backs_home("#table") == backs_home(".screen") == home)
    expect(page.locator(".screen-note")).to_contain_text(f"{home} of 52 cards are home.")
    expect(page.locator("[data-card]")).to_have_count(0)
