"""Playing at the table as a person does: by what is on the screen."""

from itertools import pairwise

from playwright.sync_api import expect

from games.rules import DECK, FREECELL, Board, Card

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

IN_GAME_MENU = ("New game", "Try again with a fresh clock", "Restart", "Resign")

_KEYS = {"10": "u", "11": "v", "12": "w", "13": "x"}
_BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => ({
    ...element.dataset, ...element.getBoundingClientRect().toJSON()}))"""


def boxes(page, selector):
    return page.evaluate(_BOXES, selector)


def board_on(page, table="#table", variant=FREECELL):
    """The position, read from where the cards lie."""
    expect(page.locator(f"{table} [data-card]")).to_have_count(len(DECK))
    return read_board(page, table, variant)


def read_board(page, table="#table", variant=FREECELL):
    """Without waiting for the cards, and so for any page that has `evaluate`."""
    everything = boxes(page, f"{table} :is([data-card], [data-place])")
    cards = sorted((box for box in everything if "card" in box), key=lambda card: card["y"])

    def lying_on(place):
        return tuple(
            Card(card["card"])
            for card in cards
            if abs(card["x"] - place["x"]) < 2 and place["y"] - 2 < card["y"] < place["bottom"]
        )

    piles = [lying_on(place) for place in everything if "place" in place]
    cells = tuple(pile[0] if pile else None for pile in piles[: variant.cells])
    home = tuple(map(len, piles[variant.cells : -variant.columns]))
    return Board(tuple(piles[-variant.columns :]), cells, home, variant)


def grip(page, card):
    """A point on the strip of the card that others leave uncovered."""
    [box] = boxes(page, f'#table [data-card="{card}"]')
    return box["x"] + box["width"] / 2, box["y"] + 6


def middle(page, place):
    box = boxes(page, f'#table [data-place="{place}"]')[0]
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def marked(page, mark):
    """The cards and places that have a mark, such as `lit`."""
    return {box.get("card") or box["place"] for box in boxes(page, f"#table .{mark}")}


def drag(page, *moves):
    for move in moves:
        page.mouse.move(*grip(page, move.card))
        page.mouse.down()
        page.mouse.move(*middle(page, move.to))
        page.mouse.up()


def swipe(page, start, *path, before_lifting=lambda: None):
    device = page.context.new_cdp_session(page)
    for kind, (x, y) in [("touchStart", start), *(("touchMove", point) for point in path)]:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    before_lifting()
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()


def drag_by_finger(page, *moves):
    for move in moves:
        swipe(page, grip(page, move.card), middle(page, move.to))


def keys_for(board, move):
    """Source and destination. Between them is what picks a foundation, or part of a run."""
    variant, (source, pile) = board.variant, board.find(move.card)
    between = []
    if source == "h":
        between = ["h" for rank in board.home[: move.card.suit] if rank]
    elif {source, move.to} <= set(variant.column_places) and not board.column(move.to):
        run = [card for card in board.column(source) if _is_run(variant, board.find(card)[1])]
        between = ["ArrowDown"] * (len(run) - len(pile))
    return [_KEYS.get(source, source), *between, _KEYS.get(move.to, move.to)]


def _is_run(variant, cards):
    return all(variant.fits(card, under) for under, card in pairwise(cards))


def press(page, name):
    if name in IN_GAME_MENU:
        press(page, "Game")
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, label, checked=True):
    press(page, "Settings")
    page.get_by_label(label, exact=True).set_checked(checked)
    press(page, "Close")


def resign(page):
    press(page, "Resign")
    press(page, "Yes, resign")


def take_first_hint(page):
    press(page, "Hint")
    press(page, "Yes, take a hint")


def turn_light_on(page):
    page.locator("#light").click()
    press(page, "Yes, turn it on")


def spoken(page):
    return page.get_by_role("log").locator("p").last


def wait_until_saved(page):
    expect(page.locator("#game")).to_have_attribute("data-saved", "true")


def game_id(page):
    return page.url.rpartition("/")[2]


def stored_types(site, page):
    wait_until_saved(page)
    return [event["type"] for event in site.visitor().events(game_id(page))[1:]]
