from playwright.sync_api import expect

from games import solver
from tests.support.table import board_on, press, resign


def test_an_invited_newcomer_plays_a_round_and_then_sees_the_table_change(
    visit, shared_site, expected_errors
):
    owner = shared_site.guest()
    club = owner.post("/clubs", name="Office", private=True).json()
    league = owner.post("/leagues", name="Spring", club=club["id"], rounds=2, deals=1).json()
    page = visit(f"{shared_site.url}/leagues/{league['id']}?invite={club['invite']}")
    page.get_by_role("link", name="Join and play").click()
    press(page, "Join and play")
    press(page, "Deal the cards")
    moves = solver.solve(board_on(page)).line.moves
    resign(page)
    page.get_by_role("link", name="Go to the league").click()
    expect(page.locator("#table .mine .total")).to_have_text("100")
    game = owner.post(f"/tournaments/{league['schedule'][0]['tournament']}/next").json()["id"]
    owner.join(game).play(moves)
    expect(page.locator("#table .total")).to_have_text(["100", "20"])
    found = owner.get(f"/leagues/{league['id']}/standings").json()["entries"][1]["player"]
    expected_errors.append("404")
    owner.post(f"/clubs/{club['id']}/members/{found['id']}", action="remove")
    expect(page.locator("main")).to_contain_text("There is no such league")
