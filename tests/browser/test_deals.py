"""Working through the deals."""

from playwright.sync_api import expect

from games import solver
from games.rules import deal
from tests.support.programs import eventually
from tests.support.table import board_on, drag


def test_a_player_picks_a_deal_by_keyboard_leaves_it_wins_it_and_goes_on(visit, shared_site):
    page = visit(f"{shared_site.url}/deals")
    page.locator("#next-deal").focus()
    for key in ("Tab", "Enter", "Tab", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**near=101*")
    for key in ("Tab", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/games/*")
    assert board_on(page) == deal(112)

    first, *rest = solver.solve(deal(112)).line.moves
    drag(page, first)
    game = page.url.rpartition("/")[2]
    eventually(lambda: shared_site.visitor().get(f"/games/{game}").json()["moves"])
    page.goto(f"{shared_site.url}/deals/112")
    page.get_by_role("link", name="Continue").click()
    board_on(page)
    drag(page, *rest)
    expect(page.locator("#placing")).to_contain_text("Rank 1")
    page.get_by_role("link", name="Next deal: #113").click()
    page.wait_for_url(lambda url: "/games/" in url and game not in url)
    assert board_on(page) == deal(113)

    page.goto(f"{shared_site.url}/deals?near=112")
    expect(page.get_by_role("link", name="112 , solved")).to_be_visible()
    page.goto(f"{shared_site.url}/deals/112/leaderboard")
    expect(page.locator("#deal-facts")).to_contain_text("Par ")
    expect(page.locator("#deal-facts")).to_contain_text("1 of 1 game")
