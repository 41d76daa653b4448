"""Real touch events, which reach the page through the browser's own gesture handling."""

import pytest
from playwright.sync_api import expect

from games.rules import deal
from tests.support.programs import eventually
from tests.support.table import (
    PHONE,
    board_on,
    boxes,
    grip,
    marked,
    middle,
    stored_types,
)


class Fingers:
    def __init__(self, page):
        self.page, self._device, self._down = page, page.context.new_cdp_session(page), {}

    def put(self, point, finger=0):
        kind = "touchMove" if finger in self._down else "touchStart"
        self._down[finger] = {"id": finger, "x": point[0], "y": point[1]}
        self._send(kind, list(self._down.values()))

    def lift(self, finger=0):
        self._send("touchEnd", [self._down.pop(finger)])

    def cancel(self):
        """As the system does for an incoming call, or a swipe from the screen's edge."""
        self._down.clear()
        self._send("touchCancel", [])

    def carry(self, card, place):
        self.put(grip(self.page, card))
        self.put(middle(self.page, place))
        expect(self.page.locator(".held")).to_have_attribute("data-card", card)

    def _send(self, kind, points):
        self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.fixture
def page(table):
    return table(1, **PHONE)


def test_a_tap_and_a_drag_each_make_one_move(page, shared_site):
    fingers = Fingers(page)
    fingers.put(grip(page, "6S"))
    fingers.lift()
    fingers.carry("TC", "d")
    assert marked(page, "aimed") == {"d"}
    fingers.lift()
    assert board_on(page).cells == ("6S", None, None, "TC")
    assert stored_types(shared_site, page) == ["moved", "moved"]


def test_a_cancelled_touch_moves_nothing_and_the_next_one_works(page, shared_site):
    fingers = Fingers(page)
    fingers.put(grip(page, "6S"))
    fingers.cancel()
    fingers.carry("TC", "d")
    fingers.cancel()
    expect(page.locator(".held, .lit, .aimed, .selected")).to_have_count(0)
    assert board_on(page) == deal(1)
    fingers.carry("TC", "b")
    fingers.lift()
    assert board_on(page).cells == (None, "TC", None, None)
    assert stored_types(shared_site, page) == ["moved"]


def test_a_second_finger_neither_disturbs_a_drag_nor_zooms(page, shared_site):
    fingers = Fingers(page)
    fingers.carry("TC", "d")
    fingers.put(grip(page, "6S"), finger=1)
    fingers.put(middle(page, "a"), finger=1)
    fingers.lift(finger=1)
    assert marked(page, "held") == {"TC"}
    fingers.lift()
    assert board_on(page).cells == (None, None, None, "TC")
    assert stored_types(shared_site, page) == ["moved"]
    assert page.evaluate("visualViewport.scale") == 1


def test_two_thumbs_may_overlap(page):
    fingers = Fingers(page)
    fingers.put(grip(page, "6S"))
    fingers.put(grip(page, "TC"), finger=1)
    fingers.lift()
    fingers.lift(finger=1)
    assert board_on(page).cells == ("6S", "TC", None, None)


def test_turning_the_phone_keeps_the_position_and_touch_follows(page):
    fingers = Fingers(page)
    page.set_viewport_size({"width": 640, "height": 360})
    eventually(lambda: all(card["bottom"] <= 360 for card in boxes(page, "#table [data-card]")))
    assert board_on(page) == deal(1)
    fingers.carry("TC", "c")
    fingers.lift()
    assert board_on(page).cells == (None, None, "TC", None)
