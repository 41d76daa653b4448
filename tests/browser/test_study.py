"""Learning by doing: from a review to a win, and the first lesson."""

import pytest
from playwright.sync_api import expect

from frontend.learning.views import STEPS
from games import notation, solver
from games.rules import Line, Move, deal
from tests.support.cases import HARD_DEAL, LOSING_MOVE, LOSS
from tests.support.table import (
    PHONE,
    board_on,
    drag,
    drag_by_finger,
    game_id,
    grip,
    marked,
    press,
    resign,
)

BEFORE_THE_LOSS = Line(deal(HARD_DEAL), tuple(LOSS[: LOSING_MOVE - 1])).boards()[-1]


@pytest.mark.parametrize(
    ("size", "play"), [(PHONE, drag_by_finger), ({}, drag)], ids=["phone", "desktop"]
)
def test_a_lost_game_goes_from_its_review_to_the_saving_move_to_a_win(
    table, shared_site, size, play
):
    page = table(HARD_DEAL, **size)
    play(page, *LOSS[:LOSING_MOVE])
    resign(page)
    lost = game_id(page)
    page.get_by_role("link", name="See what would have saved it").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("Move 4 lost it")
    assert board_on(page, ".moment .table") == BEFORE_THE_LOSS
    expect(page.locator(".arrows .played")).to_have_attribute("data-move", "TDd")
    shown = page.locator(".arrows .better").get_attribute("data-move")
    review = shared_site.visitor().get(f"/games/{lost}/review").json()
    saving, *rest = (Move(**move) for move in review["saving_line"]["moves"])
    assert saving == Move(shown[:2], shown[2:])

    main_button = page.get_by_role("button", name="Try again from here").bounding_box()
    assert main_button["y"] + main_button["height"] < page.viewport_size["height"] - 64
    press(page, "Try again from here")
    page.wait_for_url(lambda url: "/games/" in url and lost not in url)
    assert board_on(page) == BEFORE_THE_LOSS
    play(page, saving)
    drag(page, *rest)
    expect(page.locator("#ending-title")).to_have_text("Solved!")
    expect(page.locator("#ending-moves")).to_have_text(str(len(rest) + 1))


def test_a_newcomer_takes_the_lesson_goes_wrong_and_ends_at_the_daily(visit, shared_site):
    page = visit(f"{shared_site.url}/daily/attempt", **PHONE)
    page.locator("#lesson-offer a").click()
    title = page.locator("#coach-title")
    board_on(page, variant=STEPS[0].board.variant)
    drag(page, Move("KC", "4"))
    expect(page.get_by_text("A king fits on no other card").first).to_be_visible()
    for card in ("QS", "QH", "KH", "KS", "KC", "KD"):
        expect(page.locator("#coach")).to_have_attribute("data-state", "playing")
        page.touchscreen.tap(*grip(page, card))

    # One move too many for the run, and the tempting move of the last step.
    mistakes = {"Move a run": Move("TH", "b"), "Plan ahead": Move("QD", "2")}
    for step in STEPS[1:]:
        press(page, "Next step")
        expect(title).to_have_text(str(step.title))
        if mistake := mistakes.pop(str(step.title), None):
            drag(page, mistake)
            expect(page.locator("#coach-text")).to_have_text(str(step.help))
            press(page, "Go back and try again")
        assert board_on(page, variant=step.board.variant) == step.board
        while title.text_content() != "Well done":
            press(page, "Show me")
            place, card = sorted(marked(page, "suggested"), key=len)
            drag(page, Move(card, place))
    assert not mistakes

    page.get_by_role("link", name="Play today’s deal").click()
    expect(page.locator("#start-button")).to_be_enabled()
    expect(page.locator("#lesson-offer")).to_have_count(0)


def test_a_pasted_position_is_played_with_its_cards_home(visit, shared_site):
    board = STEPS[1].board
    page = visit(f"{shared_site.url}/positions")
    page.get_by_label("Board").fill(f"4x0\n{notation.write_board(board)}")
    press(page, "Play")
    assert board_on(page, variant=board.variant) == board
    drag(page, *solver.shortest(board).line.moves)
    expect(page.locator("#ending-moves")).to_have_text("2")
