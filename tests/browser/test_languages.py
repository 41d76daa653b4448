"""The real translations, on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from games.rules import Move
from tests.support import page_checks
from tests.support.cases import DEAL, WIN
from tests.support.table import PHONE, board_on, drag, press, spoken

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}
PAGES = f"""
    / /daily /daily/attempt /solo /deals /deals/{DEAL}/leaderboard /races /watch /tournaments
    /tournaments/new /clubs /leaderboards /leaderboards/solo /leaderboards/season /archive /analysis
    /analysis?deal=1 /learn /how-to-play /account"""
# A number in a drawing or a style must not get the language's decimal comma.
LOCALIZED_ATTRIBUTES = r"""() => [...document.querySelectorAll("*")]
    .flatMap((one) => [...one.attributes])
    .filter(({ name, value }) => /^-?\d+,\d+%?$/.test(value) && name !== "points")
    .map(({ name, value }) => `${name}="${value}"`)"""


@pytest.mark.parametrize(
    ("locale", "card", "move"),
    [
        ("de-AT", "Kreuz-Ass", "Zelle"),
        ("es-MX", "as de tréboles", "celda"),
        ("fr-CA", "as de trèfle", "cellule"),
    ],
)
def test_the_table_speaks_the_browsers_language(table, locale, card, move):
    page = table(DEAL, locale=locale)
    expect(page.locator('#table [data-card="AC"]')).to_have_attribute("aria-label", card)
    column = board_on(page).columns[0]
    drag(page, Move(column[-1], "a"))
    expect(spoken(page)).to_contain_text(move)


def test_a_chosen_language_lasts_and_its_long_words_fit(visit, shared_site):
    page = visit(f"{shared_site.url}/deals", **NARROW_PHONE)
    press(page, "More")
    page.locator("#menu").get_by_role("button", name="Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert page.url == f"{shared_site.url}/deals"

    def faults():
        assert page.locator("html").get_attribute("lang") == "de"
        found = page_checks.sideways_scrolling(page) + page_checks.obstructed_controls(page)
        return found + page.evaluate(LOCALIZED_ATTRIBUTES)

    page.goto(f"{shared_site.url}/deals/{DEAL}")
    page.wait_for_url("**/games/*")
    board_on(page)
    drag(page, *WIN)
    expect(page.locator("#placing")).to_contain_text("Platz")
    found = {"a win": faults()}
    profile = f"/players/{page.locator('#whoami').text_content()}"
    for path in [*PAGES.split(), profile]:
        page.goto(shared_site.url + path)
        found[path] = faults()
    assert {path: faults for path, faults in found.items() if faults} == {}
