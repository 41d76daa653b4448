"""Playing at the table as a person does: by what is on the screen."""

from playwright.sync_api import expect

from games.rules import COLUMNS, DECK, SUITS, Board, Card

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

_BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => ({
    ...element.dataset, ...element.getBoundingClientRect().toJSON()}))"""


def board_on(page):
    """The position, read from where the cards lie."""
    expect(page.locator("[data-card]")).to_have_count(len(DECK))
    cards = sorted(page.evaluate(_BOXES, "[data-card]"), key=lambda card: card["y"])
    places = page.evaluate(_BOXES, "[data-place]")

    def lying_on(place):
        return tuple(
            Card(card["card"])
            for card in cards
            if abs(card["x"] - place["x"]) < 2 and place["y"] - 2 < card["y"] < place["bottom"]
        )

    piles = [lying_on(place) for place in places]
    cells = tuple(pile[0] if pile else None for pile in piles[:4])
    return Board(tuple(piles[-len(COLUMNS) :]), cells, tuple(map(len, piles[4 : 4 + len(SUITS)])))


def grip(page, card):
    """A point on the strip of the card that others leave uncovered."""
    [box] = page.evaluate(_BOXES, f'[data-card="{card}"]')
    return box["x"] + box["width"] / 2, box["y"] + 6


def middle(page, place):
    box = page.evaluate(_BOXES, f'[data-place="{place}"]')[0]
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *moves):
    for move in moves:
        page.mouse.move(*grip(page, move.card))
        page.mouse.down()
        page.mouse.move(*middle(page, move.to))
        page.mouse.up()


def drag_by_finger(page, *moves):
    device = page.context.new_cdp_session(page)
    for move in moves:
        path = [("touchStart", grip(page, move.card)), ("touchMove", middle(page, move.to))]
        for kind, (x, y) in path:
            device.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()


def wait_until_saved(page):
    expect(page.locator("#game")).to_have_attribute("data-saved", "true")


def game_id(page):
    return page.url.rpartition("/")[2]


def stored_types(site, page):
    wait_until_saved(page)
    return [event["type"] for event in site.visitor().events(game_id(page))[1:]]
