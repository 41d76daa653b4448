"""Mouse and touch."""

import itertools
import time

import pytest
from playwright.sync_api import expect

from games import solver
from games.rules import FREECELL, Card, Move, deal, take_turn
from tests.support.boards import legal_moves
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.programs import eventually
from tests.support.site import Site
from tests.support.table import (
    PHONE,
    board_on,
    boxes,
    choose,
    drag,
    drag_by_finger,
    game_id,
    grip,
    marked,
    middle,
    press,
    stored_types,
    swipe,
    wait_until_saved,
)


def first_position(wanted):
    """A deal, the moves to a board on the solver's way, and what `wanted` found on that board."""
    for number in itertools.count(1):
        line = solver.solve(deal(number)).line
        for count, board in enumerate(line.boards()):
            if found := wanted(board):
                return number, line.moves[:count], found
    raise AssertionError


def kind_of(board, place):
    if place in FREECELL.column_places:
        return place if board.columns[FREECELL.column_places.index(place)] else "empty column"
    return "home" if place == "h" else "cell"


def card_with_two_hosts_and_more(board):
    for column in filter(None, board.columns):
        kinds = {kind_of(board, move.to) for move in legal_moves(board) if move.card == column[-1]}
        if (
            len(column) > 1
            and len(kinds & set(FREECELL.column_places)) == 2
            and {"cell", "empty column"} <= kinds
        ):
            return column[-1], kinds
    return None


def click_twice(page, point, gap_s):
    device, now = page.context.new_cdp_session(page), time.time()
    for kind, after in [
        ("Pressed", 0),
        ("Released", 0.05),
        ("Pressed", gap_s),
        ("Released", gap_s + 0.05),
    ]:
        click = {"x": point[0], "y": point[1], "button": "left", "timestamp": now + after}
        device.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", "clickCount": 1, **click})


@pytest.mark.parametrize(("play", "device"), [(drag, {}), (drag_by_finger, PHONE)])
def test_a_whole_game_is_won_by_dragging(table, shared_site, play, device):
    page = table(DEAL, **device)
    play(page, *WIN)
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    assert stored_types(shared_site, page) == ["moved"] * len(WIN)


def test_a_whole_game_is_won_by_taps_that_select(table):
    page = table(DEAL, **PHONE)
    choose(page, "Selects")
    for move, board in zip(WIN, BOARDS[1:], strict=True):
        page.touchscreen.tap(*grip(page, move.card))
        assert move.to in marked(page, "lit")
        page.touchscreen.tap(*middle(page, move.to))
        assert board_on(page) == board
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()


def test_a_tap_goes_onto_a_card_or_home_before_it_takes_a_cell(table):
    page = table(1, **PHONE)
    # The 2♣ is parked, uncovers the A♣, and follows it home.
    for card, place in map(str.split, ["TC a", "7D 7", "3D b", "2C h", "7S c", "3C h"]):
        page.touchscreen.tap(*grip(page, card))
        assert board_on(page).find(Card(card))[0] == place


def test_tap_after_tap_visits_every_kind_of_destination_for_one_move(table):
    number, moves, (card, kinds) = first_position(card_with_two_hosts_and_more)
    page = table(number, **PHONE)
    drag_by_finger(page, *moves)
    before, visited = board_on(page), []
    for _ in kinds:
        page.touchscreen.tap(*grip(page, card))
        visited.append(kind_of(before, board_on(page).find(card)[0]))
    assert sorted(visited) == sorted(kinds)
    expect(page.locator("#moves")).to_have_text(str(len(moves) + 1))


def test_a_long_press_highlights_every_destination_and_a_tap_takes_any(table):
    page = table(1, **PHONE)
    swipe(page, grip(page, "6S"), before_lifting=page.locator(".selected").wait_for)
    assert marked(page, "lit") == set("abcd")
    page.touchscreen.tap(*middle(page, "c"))
    assert board_on(page).cells == (None, None, "6S", None)
    assert marked(page, "selected") == marked(page, "lit") == set()


def test_a_ten_card_run_drops_anywhere_over_its_column_and_nothing_scrolls(table):
    number, moves, move = first_position(
        lambda board: next((m for m in legal_moves(board) if len(board.find(m.card)[1]) == 10), 0)
    )
    page = table(number, **PHONE)
    drag_by_finger(page, *moves)
    before = board_on(page)
    page.evaluate("window.stillHere = true")
    [lane] = boxes(page, f'[data-place="{move.to}"]')
    for x in (lane["left"] + 1, lane["right"] - 1):
        for y in (lane["top"] + 1, lane["top"] + lane["height"] / 2, lane["bottom"] - 1):
            swipe(page, grip(page, move.card), (180, 630), (x, y))
            assert board_on(page) == take_turn(before, move).board
            page.keyboard.press("z")
    swipe(page, middle(page, "a"), (30, 300), (30, 635))
    assert page.evaluate("[scrollX, scrollY, visualViewport.pageTop, stillHere]") == [0, 0, 0, True]


def test_a_drag_highlights_the_legal_targets_and_the_one_aimed_at(table):
    page = table(1)
    drag(page, Move("TC", "a"))
    page.mouse.move(*grip(page, "7D"))
    page.mouse.down()
    page.mouse.move(*middle(page, "7"))
    assert marked(page, "lit") == {"b", "c", "d", "7", "8C"}
    assert marked(page, "aimed") == {"7", "8C"}


def tap_at(page, *taps):
    """Each tap is a time in seconds and a point."""
    device, now = page.context.new_cdp_session(page), time.time()
    for at, (x, y) in taps:
        for kind, points, after in [("Start", [{"x": x, "y": y}], 0), ("End", [], 0.05)]:
            touch = {"type": f"touch{kind}", "touchPoints": points, "timestamp": now + at + after}
            device.send("Input.dispatchTouchEvent", touch)


def test_a_double_click_plays_one_card_and_two_slower_clicks_play_two(table):
    page = table(1)
    click_twice(page, grip(page, "6S"), gap_s=0.15)
    assert board_on(page).cells == ("6S", None, None, None)
    click_twice(page, grip(page, "2H"), gap_s=0.55)
    assert board_on(page).columns[1][-2:] == ("9C", "8D")


@pytest.mark.parametrize(("gap_s", "slip_px"), [(0.15, 12), (0.3, 0), (0.45, 12)])
def test_a_double_tap_moves_one_card(table, gap_s, slip_px):
    page = table(1, **PHONE)
    x, y = grip(page, "6S")
    tap_at(page, (0, (x, y)), (gap_s, (x, y + slip_px)))
    assert board_on(page).cells == ("6S", None, None, None)
    assert board_on(page).columns[0][-1] == "6D"


def test_a_double_right_click_moves_one_card(table):
    page = table(1)
    page.mouse.dblclick(*grip(page, "6S"), button="right")
    assert board_on(page).cells == ("6S", None, None, None)


def test_four_taps_per_second_up_one_column_move_a_card_each(table):
    page = table(1, **PHONE)
    cards = deal(1).columns[0][:-4:-1]
    tap_at(page, *((at / 4, grip(page, card)) for at, card in enumerate(cards)))
    assert board_on(page).columns[0] == deal(1).columns[0][:-3]


@pytest.mark.parametrize("taps", ["Moves", "Selects"])
def test_a_double_or_right_click_takes_a_cell_even_if_a_card_would_do(table, taps):
    page = table(1)
    choose(page, taps)
    page.mouse.click(*grip(page, "TC"), button="right")
    click_twice(page, grip(page, "7D"), gap_s=0.15)
    assert board_on(page).cells == ("TC", "7D", None, None)
    expect(page.locator("#moves")).to_have_text("2")


@pytest.mark.parametrize("button", ["left", "right"])
def test_a_buried_card_can_be_peeked_at(table, button):
    page = table(1)
    x, y = grip(page, "KD")
    on_top = "([x, y]) => document.elementFromPoint(x, y).closest('.card').dataset.card"
    assert page.evaluate(on_top, [x, y + 90]) != "KD"
    page.mouse.move(x, y)
    page.mouse.down(button=button)
    assert page.evaluate(on_top, [x, y + 90]) == "KD"
    page.mouse.up(button=button)
    assert page.evaluate(on_top, [x, y + 90]) != "KD"
    assert board_on(page) == deal(1)


def test_a_card_let_go_off_the_table_goes_back(table):
    page = table(1)
    x, y = grip(page, "6S")
    page.mouse.move(x, y + 60)
    page.mouse.down()
    page.mouse.move(x, 10)
    page.mouse.up()
    assert board_on(page) == deal(1)


def test_a_refused_drop_says_what_would_help_beside_the_card_and_sends_nothing(table, shared_site):
    page = table(1)
    drag(page, Move("JD", "a"))
    expect(page.locator("#notice")).to_have_text("Move the 6♠ off the J♦ first")
    drag(page, Move("6H", "1"))
    expect(page.locator("#notice")).to_have_text("The 6♥ needs a black 7 or an empty column")
    [card], [notice] = boxes(page, '[data-card="6H"]'), boxes(page, "#notice")
    assert notice["left"] < card["left"] < notice["right"]
    assert 0 <= notice["top"] - card["bottom"] < 20
    assert board_on(page) == deal(1)
    assert stored_types(shared_site, page) == []


def test_input_does_not_wait_for_a_card_in_flight(table, shared_site):
    page = table(1, reduced_motion="no-preference")
    page.evaluate("document.querySelector('#table').style.setProperty('--glide', '600s')")
    page.mouse.click(*grip(page, "6S"))
    assert board_on(page).cells[0] is None
    page.mouse.move(*middle(page, "a"))
    page.mouse.down()
    page.mouse.move(*middle(page, "c"))
    page.mouse.up()
    assert stored_types(shared_site, page) == ["moved", "moved"]


def test_cards_land_in_their_places_with_animation_on_and_a_win_is_celebrated(table):
    page = table(DEAL)
    drag(page, *WIN[:-1])
    page.emulate_media(reduced_motion="no-preference")
    press(page, "Undo")
    assert eventually(lambda: board_on(page) == BOARDS[-3])
    press(page, "Redo")
    assert eventually(lambda: board_on(page) == BOARDS[-2])
    drag(page, WIN[-1])
    page.locator(".celebrating .spark").first.wait_for(state="attached")
    page.keyboard.press("Escape")
    assert page.locator(".celebrating").count() == 0
    assert eventually(lambda: board_on(page).won)
    expect(page.locator(".flying, .spark")).to_have_count(0)


def test_four_moves_per_second_are_all_taken_and_the_win_is_not_held(visit, tmp_path, outage):
    with Site(tmp_path, FREECELL_REVIEW_PACE="") as site:
        page = visit(f"{site.url}/solo")
        press(page, "Deal and start")
        line = solver.solve(board_on(page)).line
        # The quickest people take 20 seconds, with a look at the deal.
        time.sleep(max(0, 20 - len(line.moves) / 4))
        for move in line.moves:
            due = time.monotonic() + 0.25
            drag(page, move)
            time.sleep(max(0, due - time.monotonic()))
        expect(page.locator("#placing")).to_contain_text("Rank 1 of 1")
        assert stored_types(site, page) == ["moved"] * len(line.moves)


def test_a_tap_on_the_destination_may_slide_a_little(table):
    page = table(1)
    drag(page, Move("TC", "a"))
    choose(page, "Selects")
    page.mouse.click(*grip(page, "7D"))
    (x, y), device, now = grip(page, "8C"), page.context.new_cdp_session(page), time.time()
    for kind, dx, after in [("Pressed", 0, 1), ("Moved", 11, 1.03), ("Released", 11, 1.07)]:
        step = {"x": x + dx, "y": y, "button": "left", "clickCount": 1, "timestamp": now + after}
        device.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", **step})
    assert board_on(page).columns[6][-2:] == ("8C", "7D")


def test_a_double_click_on_start_plays_no_card(visit, shared_site):
    page = visit(f"{shared_site.url}/solo", viewport=PHONE["viewport"])
    page.locator("#table").evaluate("it => { it.onpointerdown = () => window.pressed = true }")
    expect(page.locator("#start-button")).to_be_enabled()
    [button] = boxes(page, "#start-button")
    device, now = page.context.new_cdp_session(page), time.time()
    for after in (0, 0.25):
        for kind in ("Pressed", "Released"):
            click = {"x": button["x"] + 20, "y": button["y"] + 20, "timestamp": now + after}
            click |= {"type": f"mouse{kind}", "button": "left", "clickCount": 1}
            device.send("Input.dispatchMouseEvent", click)
        board_on(page)
    # The second click did land on the table, which neither played a card nor refused to.
    assert page.evaluate("window.pressed")
    wait_until_saved(page)
    assert shared_site.visitor().get(f"/games/{game_id(page)}").json()["seq"] == 0
    assert page.locator("#notice").text_content() == ""
