from playwright.sync_api import expect

from games import solver
from tests.support.table import PHONE, board_on, drag, press
from tests.support.variants import EIGHT_OFF


def test_a_strict_game_of_a_variant_is_chosen_won_and_offered_again(visit, shared_site):
    page = visit(f"{shared_site.url}/solo", **PHONE)
    page.get_by_label("Difficulty").select_option("Easy")
    expect(page.locator("#solo-note")).to_contain_text("neither extends nor ends")
    page.locator("#solo-variant").select_option("Eight Off")
    page.get_by_label("Strict").check()
    expect(page.locator("#solo-note")).to_contain_text("Your next strict deal is easy")
    expect(page.get_by_label("Difficulty")).to_be_disabled()
    expect(page.locator("#start-button")).to_be_in_viewport(ratio=1)

    press(page, "Deal and start")
    drag(page, *solver.solve(board_on(page, variant=EIGHT_OFF)).line.moves)
    page.get_by_role("link", name="New solo game").click()
    expect(page.locator("#solo-variant")).to_have_value("eight-off")
    expect(page.get_by_label("Strict")).to_be_checked()
