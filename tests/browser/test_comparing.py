"""From a “Beat my time” link to the comparison of the two games."""

from playwright.sync_api import expect

from games import solver
from games.rules import Line, deal
from tests.support.cases import DEAL, WIN
from tests.support.site import Client
from tests.support.table import board_on, game_id, press


def test_a_visitor_races_a_shared_win_and_compares_the_two_games(shared_site, visit):
    friend = shared_site.guest()
    friend.join(win := friend.practise(DEAL)).play(WIN)
    expect(visit(f"{shared_site.url}/games/{win}").locator("#placing")).to_contain_text("Rank")
    page = visit(f"{shared_site.url}/beat/{win}")
    expect(page.locator("#table .card.back")).to_have_count(52)
    press(page, "Deal and start")
    line = solver.solve(board_on(page)).line
    expect(page.locator("#lanes li")).to_have_count(1)

    cookies = "; ".join(f"{one['name']}={one['value']}" for one in page.context.cookies())
    other_tab = Client(shared_site, {"Cookie": cookies, "Origin": shared_site.url}).join(
        game_id(page)
    )
    made = next(at for at, board in enumerate(line.boards()) if board.cards_home >= 13)
    other_tab.play(line.moves[:made])
    expect(page.locator("#lanes-title")).to_have_text("Your split at 13 cards home")
    expect(page.locator("#lanes span")).to_contain_text("+0:")
    other_tab.play(line.moves[made:], first=made + 1)
    fewer = len(WIN) - len(line.moves)
    expect(page.locator("#ghost-result")).to_contain_text(f"faster. You took {fewer} moves fewer.")

    page.get_by_role("link", name="Compare").click()
    tables = [f".in-step section:nth-child({side}) .table" for side in (1, 2)]
    assert [board_on(page, table) for table in tables] == [deal(DEAL)] * 2
    press(page, "Show it")
    assert board_on(page, tables[1]) == Line(deal(DEAL), tuple(WIN)).boards()[1]
    page.locator("#replay-play").click()
    page.locator("#clock").press("End")
    assert [board_on(page, table).won for table in tables] == [True, True]
