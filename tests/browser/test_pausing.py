"""Practice's pause, and its fresh try."""

from playwright.sync_api import expect

from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.table import board_on, drag, game_id, keys_for, press, stored_types


def test_a_pause_hides_the_cards_takes_no_move_and_outlasts_a_reload(table, shared_site):
    page = table(DEAL)
    drag(page, WIN[0])
    page.keyboard.press("p")
    for key in [*keys_for(BOARDS[1], WIN[1]), "z"]:
        page.keyboard.press(key)
    assert stored_types(shared_site, page) == ["moved", "paused"]
    page.reload()
    expect(page.locator("#paused")).to_be_visible()
    expect(page.locator("#table .face:visible")).to_have_count(0)
    press(page, "Resume")
    drag(page, WIN[1])
    assert stored_types(shared_site, page) == ["moved", "paused", "resumed", "moved"]
    expect(page.locator("#figures")).to_have_attribute("data-lead", "moves")


def test_one_key_starts_the_deal_again_as_a_new_game(table):
    page = table(DEAL)
    drag(page, WIN[0])
    first = game_id(page)
    page.keyboard.press("o")
    page.wait_for_url(lambda url: first not in url)
    assert board_on(page) == BOARDS[0]


def test_offline_practice_leaves_a_pause_out_of_its_time_and_starts_afresh(visit, shared_site):
    page = visit(f"{shared_site.url}/offline?number={DEAL}")
    assert board_on(page) == BOARDS[0]
    drag(page, WIN[0])
    press(page, "Pause")
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 3600)
    page.reload()
    press(page, "Resume")
    drag(page, WIN[1])
    expect(page.locator("#moves")).to_have_text("2")
    assert page.locator("#time").inner_text().count(":") == 1
    with page.expect_navigation():
        press(page, "Try again with a fresh clock")
    assert board_on(page) == BOARDS[0]
