"""The keyboard and the screen reader."""

import re

from playwright.sync_api import expect

from games.rules import SUITS, Move, deal, take_turn
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.table import board_on, drag, keys_for, marked, spoken

RANKS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANKS += ["jack", "queen", "king"]


def name(card):
    rank = RANKS["A23456789TJQK".index(card[0])]
    return f"{rank} of {['clubs', 'diamonds', 'hearts', 'spades'][SUITS.index(card[1])]}"


def keys(page, text):
    for key in text.split():
        page.keyboard.press(key)


def under_cursor(page):
    return page.evaluate("document.activeElement.ariaActiveDescendantElement.ariaLabel")


def test_a_game_is_won_by_keyboard_alone_and_every_card_that_moves_is_named(table):
    page = table(DEAL)
    for move, before in zip(WIN, BOARDS, strict=False):
        keys(page, " ".join(keys_for(before, move)))
        after, auto = take_turn(before, move)
        assert board_on(page) == after
        said = f"^{name(move.card)} .*{', '.join(map(name, auto))}"
        expect(spoken(page)).to_have_text(re.compile(said))
    expect(spoken(page)).to_contain_text("Solved.")
    expect(page.get_by_role("heading", name="Solved!")).to_be_focused()


def test_arrows_and_enter_play_too(table):
    page = table(1)
    keys(page, "ArrowLeft")
    assert under_cursor(page) == "ten of clubs"
    keys(page, "Enter ArrowRight ArrowRight ArrowUp")
    assert (under_cursor(page), marked(page, "selected")) == ("cell b", {"TC"})
    keys(page, "Enter")
    expect(spoken(page)).to_have_text("ten of clubs to cell b.")
    keys(page, "ArrowDown ArrowUp Enter")
    expect(spoken(page)).to_have_text("Move the nine of clubs off the eight of spades first")
    keys(page, "ArrowLeft ArrowLeft Space")
    assert board_on(page).columns[6][-2:] == ("8C", "7D")


def test_undo_redo_hint_and_the_list_have_keys(table):
    page = table(1)
    keys(page, "1 a 2 0 z Control+z")
    expect(spoken(page)).to_have_text("Undo: six of spades back to column 1.")
    assert board_on(page) == deal(1)
    keys(page, "y Control+Shift+z")
    assert board_on(page).cells == ("6S", "9C", None, None)
    keys(page, "i Tab Enter")
    expect(page.locator(".card.suggested")).to_have_count(1)
    keys(page, "?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Undo; redo")
    keys(page, "3 c z Escape")
    assert board_on(page).cells == ("6S", "9C", None, None)


def test_a_card_is_taken_back_from_the_foundation_that_fits(table):
    page = table(1)
    # The aces of clubs and spades and the 2♣ go home. The 2♥ lies open in column 3.
    keys(page, "6 a 6 b")
    assert board_on(page).home == (2, 0, 0, 1)
    keys(page, "h 3")
    assert board_on(page).columns[2][-2:] == ("2H", "AS")


def test_typing_a_deal_number_moves_no_card(table):
    page = table(1)
    keys(page, "n Tab Tab 1 a Backspace 2")
    assert board_on(page) == deal(1)
    with page.expect_navigation(url="**/games/*"):
        keys(page, "Enter")
    assert board_on(page) == deal(12)


def test_a_screen_reader_gets_the_board_pile_by_pile(table):
    page = table(1)
    drag(page, Move("6S", "b"), Move("9C", "a"))
    expect(spoken(page)).to_contain_text("nine of clubs to cell a")
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    names = {node["nodeId"]: node.get("name", {}).get("value") for node in nodes}
    piles = {names[node["nodeId"]]: [names[child] for child in node["childIds"]] for node in nodes}
    assert [card for card in piles["column 1"] if card] == list(map(name, deal(1).columns[0][:-1]))
    assert "six of spades" in piles["cell b"]
    keys(page, "t")
    expect(spoken(page)).to_contain_text(
        "cell a: nine of clubs. cell b: six of spades. cell c: empty"
    )
    keys(page, "s")
    expect(spoken(page)).to_contain_text("Moves 2 Score 0 Max run 3")
    page.get_by_role("img", name="two of hearts").dispatch_event("click")
    assert board_on(page).cells[2] == "2H"


def test_a_screen_readers_press_takes_the_card_that_it_names_though_another_covers_it(table):
    page = table(1)
    drag(page, Move("TC", "a"), Move("7D", "7"))
    page.get_by_role("img", name="eight of clubs").evaluate(
        """(card) => {
            const { x, y, width, height } = card.getBoundingClientRect();
            const middle = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
            for (const type of ["pointerdown", "pointerup"]) {
                card.dispatchEvent(new PointerEvent(type, { ...middle, pointerType: "mouse" }));
            }
        }"""
    )
    expect(page.locator("#notice")).to_contain_text("The 8♣ needs a red 9")


def test_an_empty_source_is_refused_visibly(table):
    page = table(1)
    keys(page, "a")
    expect(page.locator("#notice")).to_have_text("There is no card in cell a")
