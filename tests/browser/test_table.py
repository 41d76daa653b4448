import signal
import time

import pytest
from playwright.sync_api import expect

from games.rules import Card, Move, deal
from tests.support.cases import DEAL, WIN, states
from tests.support.programs import eventually
from tests.support.services import PostgreSQL
from tests.support.site import Client, Site
from tests.support.table import PHONE, board_on, drag, game_id, grip, stored_types, wait_until_saved

BOARDS = [state.board for state in states(WIN)]


def test_a_tap_goes_onto_a_card_or_home_before_it_takes_a_cell(table):
    page = table(1, **PHONE)
    # The 2♣ is parked, uncovers the A♣, and follows it home.
    for card, place in [
        ("TC", "a"),
        ("7D", "7"),
        ("3D", "b"),
        ("2C", "h"),
        ("7S", "c"),
        ("3C", "h"),
    ]:
        page.touchscreen.tap(*grip(page, card))
        assert board_on(page).find(Card(card))[0] == place


def test_a_double_click_plays_one_card(table):
    page = table(1)
    x, y = grip(page, "6S")
    device, now = page.context.new_cdp_session(page), time.time()
    for kind, after in [("Pressed", 0), ("Released", 0.05), ("Pressed", 0.15), ("Released", 0.2)]:
        click = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": now + after}
        device.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", **click})
    assert board_on(page).cells == ("6S", None, None, None)


def test_a_card_let_go_off_the_table_goes_back(table):
    page = table(1)
    x, y = grip(page, "6S")
    page.mouse.move(x, y + 60)
    page.mouse.down()
    page.mouse.move(x, 10)
    page.mouse.up()
    assert board_on(page) == deal(1)


def test_a_refused_drop_names_the_way_out_and_sends_nothing(table, shared_site):
    page = table(1)
    drag(page, Move("6H", "1"))
    expect(page.locator("#notice")).to_have_text("The 6♥ needs a black 7 or an empty column")
    drag(page, Move("JD", "a"))
    expect(page.locator("#notice")).to_have_text("Move the 6♠ off the J♦ first")
    assert board_on(page) == deal(1)
    assert stored_types(shared_site, page) == []


def test_undo_restart_and_autoplay_are_events_and_outlast_a_reload(table, shared_site):
    page = table(DEAL)
    drag(page, *WIN[:4])
    page.get_by_role("button", name="Undo").click()
    page.get_by_label("Auto-play").uncheck()
    wait_until_saved(page)
    page.reload()
    assert board_on(page) == BOARDS[3]
    expect(page.get_by_label("Auto-play")).not_to_be_checked()
    page.keyboard.press("z")
    assert board_on(page) == BOARDS[2]
    page.get_by_role("button", name="Restart").click()
    assert board_on(page) == BOARDS[0]
    assert stored_types(shared_site, page)[4:] == ["undone", "autoplay_set", "undone", "restarted"]


def test_a_second_tab_follows_and_can_take_over(table):
    page = table(DEAL)
    tab = page.context.new_page()
    tab.goto(page.url)
    drag(page, *WIN[:2])
    expect(tab.locator("#moves")).to_have_text("2")
    drag(tab, WIN[2])
    expect(page.locator("#moves")).to_have_text("3")
    assert board_on(page) == board_on(tab) == BOARDS[3]


def test_moves_made_while_the_server_is_down_are_sent_when_it_is_back(table, tmp_path):
    with Site(tmp_path) as site:
        page = table(DEAL, site)
        drag(page, *WIN[:2])
        site.stop(signal.SIGKILL)
        expect(page.locator("#offline")).to_be_visible()
        drag(page, *WIN[2:6])
        site.start()
        assert stored_types(site, page) == ["moved"] * 6
        assert board_on(page) == BOARDS[6]


def test_so_are_moves_that_the_server_could_not_store(table, tmp_path):
    with PostgreSQL() as database, Site(tmp_path, DATABASE_URL=database.url()) as site:
        page = table(DEAL, site)
        database.stop()
        drag(page, *WIN[:3])
        expect(page.locator("#notice")).to_contain_text("cannot use its database", timeout=60_000)
        database.start()
        expect(page.locator("#game")).to_have_attribute("data-saved", "true", timeout=60_000)
        assert stored_types(site, page) == ["moved"] * 3
        assert board_on(page) == BOARDS[3]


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


def test_an_ended_game_can_be_stepped_through(visit, shared_site):
    player = shared_site.guest()
    game = player.practise(DEAL)
    player.join(game).play(WIN)
    page = visit(f"{shared_site.url}/games/{game}")
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    page.get_by_label("Replay the game").fill("10")
    page.get_by_label("One step back").click()
    assert board_on(page) == BOARDS[9]
    drag(page, WIN[9])
    assert board_on(page) == BOARDS[9]


def test_cards_land_in_their_places_with_animation_on(table):
    page = table(DEAL, reduced_motion="no-preference")
    drag(page, WIN[0])
    assert eventually(lambda: board_on(page) == BOARDS[1])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".flying")).to_have_count(0)
    assert board_on(page) == BOARDS[0]


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 720)])
def test_the_table_fits_the_window(table, size):
    page = table(DEAL, viewport=dict(zip(("width", "height"), size, strict=True)))
    for part in [*page.locator("[data-card]").all(), page.locator("#controls")]:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_back_from_a_practice_game_does_not_deal_again(visit, shared_site):
    page = visit(shared_site.url)
    page.get_by_label("Deal number").fill("#617")
    page.keyboard.press("Enter")
    page.wait_for_url("**/games/*")
    assert board_on(page) == deal(617)
    page.go_back()
    expect(page).to_have_url(f"{shared_site.url}/")


def test_a_name_stays_text_in_the_live_standings(visit, shared_site):
    name = "<img src=x>&amp;"
    page = visit(f"{shared_site.url}/daily")
    token = shared_site.visitor().post("/players", name=name).json()["token"]
    Client(shared_site, {"Authorization": f"Bearer {token}"}).post("/daily/attempt")
    expect(page.locator("#playing .name")).to_have_text([name])


def test_the_api_docs_work_with_no_other_host(visit, shared_site):
    page = visit(f"{shared_site.url}/api/v1/docs")
    page.get_by_text("/api/v1/daily/attempt").click()
    expect(page.get_by_text("Start your one ranked attempt")).to_be_visible()
