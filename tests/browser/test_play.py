"""What the table does around the moves: undo and redo, the finish, settings, fitting the window."""

import itertools

import pytest
from playwright.sync_api import expect

from games import solver
from games.rules import FREECELL, Board, Card, Line, Move, deal
from tests.support.boards import legal_moves
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.programs import eventually
from tests.support.table import (
    PHONE,
    board_on,
    boxes,
    choose,
    drag,
    grip,
    middle,
    press,
    stored_types,
    wait_until_saved,
)

AUTOPLAY = "Auto-play safe cards"
COUNT_TONES = """window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };"""


def runs_downward(board):
    return all(a.rank >= b.rank for column in board.columns for a, b in itertools.pairwise(column))


def seconds_on(page):
    minutes, seconds = page.locator("#time").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_a_reload_the_help_page_and_turning_the_phone_keep_board_history_and_clock(table):
    page = table(DEAL, **PHONE)
    drag(page, *WIN[:5])
    press(page, "Undo")
    expect(page.locator("#time")).not_to_have_text("0:00")

    def read_the_help():
        press(page, "Settings")
        page.get_by_role("link", name="How to play").click()
        expect(page.get_by_role("heading", name="Common questions")).to_be_visible()
        page.go_back()

    def turn():
        page.set_viewport_size({"width": 640, "height": 360})
        expect(page.locator('[data-card="KS"]')).to_be_in_viewport(ratio=0.99)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    for interruption in (page.reload, read_the_help, turn):
        before = seconds_on(page)
        interruption()
        assert board_on(page) == BOARDS[4]
        assert seconds_on(page) >= before
        press(page, "Redo")
        assert board_on(page) == BOARDS[5]
        for _ in range(5):
            press(page, "Undo")
        assert board_on(page) == BOARDS[0]
        for _ in range(4):
            press(page, "Redo")


def test_redo_brings_back_a_restart_until_another_move_is_made(table, shared_site):
    page = table(DEAL)
    drag(page, *WIN[:3])
    press(page, "Restart")
    assert board_on(page) == BOARDS[0]
    press(page, "Redo")
    drag(page, WIN[1])
    expect(page.locator("#redo")).to_be_enabled()
    drag(page, next(move for move in legal_moves(BOARDS[2]) if move != WIN[2]))
    expect(page.locator("#redo")).to_be_disabled()
    assert stored_types(shared_site, page)[3:] == ["restarted", "moved", "moved", "moved"]


def test_restarting_the_daily_asks_first(visit, shared_site):
    page = visit(f"{shared_site.url}/daily/attempt")
    press(page, "Start my attempt")
    dealt = board_on(page)
    drag(page, legal_moves(dealt)[0])
    press(page, "Restart")
    expect(page.get_by_role("dialog")).to_contain_text("your one attempt")
    press(page, "Keep my moves")
    assert board_on(page) != dealt
    press(page, "Restart")
    press(page, "Yes, restart")
    assert board_on(page) == dealt


def test_whatever_would_end_a_streak_says_so(visit, shared_site):
    warning = "This ends your streak of 1 solo win."
    page = visit(f"{shared_site.url}/solo")
    press(page, "Deal and start")
    moves = solver.solve(board_on(page)).line.moves
    press(page, "Resign")
    expect(page.get_by_role("dialog")).not_to_contain_text("streak")
    press(page, "Keep playing")
    drag(page, *moves)
    expect(page.locator("#placing")).to_contain_text("Rank")
    page.get_by_role("link", name="New solo game").click()
    press(page, "Deal and start")
    for button in ("Resign", "Hint"):
        press(page, button)
        expect(page.get_by_role("dialog")).to_contain_text(warning)
        page.keyboard.press("Escape")
    page.goto(f"{shared_site.url}/solo")
    expect(page.locator("#start")).to_contain_text(warning)
    expect(page.locator("#running a")).to_have_count(1)
    press(page, "Resign it and deal")
    expect(page.locator("#running a")).to_have_count(0)
    press(page, "Resign")
    expect(page.get_by_role("dialog")).not_to_contain_text("streak")


def test_sound_comes_back_after_the_device_has_paused_it(table):
    page = table(DEAL)
    page.evaluate("""() => {
        window.AudioContext = class extends AudioContext {
            constructor() { super(); window.audio = this; }
        };
    }""")
    choose(page, "Sound")
    drag(page, WIN[0])
    # Chromium cannot be made to interrupt it as iOS does. The same call ends either pause.
    page.evaluate("audio.suspend()")
    drag(page, WIN[1])
    assert eventually(lambda: page.evaluate("audio.state") == "running")


def test_with_autoplay_on_a_game_ends_as_soon_as_every_column_runs_downward(table):
    assert not any(map(runs_downward, BOARDS[:-1]))
    assert BOARDS[-2].cards_home < 45
    page = table(DEAL)
    drag(page, *WIN[:-1])
    expect(page.locator("#finish")).to_be_hidden()
    drag(page, WIN[-1])
    assert board_on(page).won
    expect(page.locator(".spark")).to_have_count(0)


@pytest.mark.parametrize(
    "finish", [lambda page: press(page, "Finish"), lambda page: choose(page, AUTOPLAY)]
)
def test_with_autoplay_off_one_press_finishes_it(table, shared_site, finish):
    line = Line(deal(DEAL), tuple(WIN)).written_out()
    count = next(at for at, board in enumerate(line.boards()) if runs_downward(board))
    page = table(DEAL)
    choose(page, AUTOPLAY, False)
    drag(page, *line.moves[: count - 1])
    expect(page.locator("#finish")).to_be_hidden()
    drag(page, line.moves[count - 1])
    finish(page)
    assert board_on(page).won
    assert stored_types(shared_site, page)[-2:] == ["autoplay_set", "moved"]


def test_no_moves_left_shows_only_when_there_is_none(table):
    def fill_the_cells(number):
        moves = map(Move, deal(number).columns[0][::-1], FREECELL.cell_places)
        return Line(deal(number), tuple(moves))

    def options(number):
        line = fill_the_cells(number)
        aces_stay = all(card.rank > 2 for card in line.start.columns[0])
        return len(legal_moves(line.boards()[-1])) if aces_stay else None

    for count in (1, 0):
        number = next(number for number in itertools.count(1) if options(number) == count)
        page = table(number)
        drag(page, *fill_the_cells(number).moves)
        expect(page.locator("#moves")).to_have_text("4")
        expect(page.get_by_text("No moves left")).to_be_visible(visible=count == 0)
    press(page, "Undo")
    expect(page.get_by_text("No moves left")).to_be_hidden()


def test_on_a_phone_the_result_waits_for_a_wins_finish_or_for_a_key(table):
    page = table(DEAL, **PHONE)
    drag(page, *WIN[:-1])
    # With the page's timers stopped, only the key can bring the result.
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("() => { window.setTimeout = () => 0; }")
    drag(page, WIN[-1])
    expect(page.locator("#ending-title")).to_have_text("Solved!")
    expect(page.locator("#ending")).to_have_css("opacity", "0")
    page.keyboard.press("Shift")
    expect(page.locator("#ending")).to_have_css("opacity", "1")


def test_settings_are_kept_for_the_next_game(table, shared_site):
    page = table(DEAL, reduced_motion="no-preference")
    page.context.add_init_script(COUNT_TONES)
    colours = (
        "new Set([...document.querySelectorAll('.face')].map(c => getComputedStyle(c).color)).size"
    )
    assert page.evaluate(colours) == 2
    for label in ("Four colours", "Off", "Sound"):
        choose(page, label)
    choose(page, AUTOPLAY, False)
    assert stored_types(shared_site, page) == ["autoplay_set"]

    page.goto(f"{shared_site.url}/deals/1")
    page.wait_for_url("**/games/*")
    drag(page, Move("3D", "a"), Move("2C", "b"))
    assert board_on(page).cells[:2] == ("3D", "2C")
    assert (page.evaluate(colours), page.evaluate("tones")) == (4, 2)
    page.goto(f"{shared_site.url}/solo")
    with page.expect_response("**/solo") as answer:
        press(page, "Deal and start")
    assert answer.value.json()["state"]["game"]["autoplay"] is False


def test_the_felt_and_the_faces_are_previewed_applied_and_kept(table):
    def looks():
        return page.evaluate("""() => [
            getComputedStyle(document.querySelector("#game")).backgroundColor,
            parseInt(getComputedStyle(document.querySelector("[data-card='6S']")).fontSize),
            document.querySelector("[data-card='KH'] .face").style.backgroundImage,
        ]""")

    page = table(1, viewport={"width": 390, "height": 780})
    felt, rank_px, king = looks()
    press(page, "Settings")
    expect(page.locator("#settings [data-faces] .card")).to_have_count(6)
    for label in ("Blue", "Large print"):
        page.get_by_label(label, exact=True).check()
    chosen = looks()
    assert (chosen[0] != felt, chosen[1] >= 1.25 * rank_px, chosen[2] != king) == (True,) * 3
    expect(page.locator("#settings .samples > div").first).to_have_css(
        "background-color", chosen[0]
    )
    page.reload()
    assert board_on(page) == deal(1)
    assert looks() == chosen


def test_the_table_works_in_a_browser_without_storage(visit, shared_site):
    page = visit(shared_site.url)
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, name, {get() { throw new Error("blocked"); }});
        }"""
    )
    page.goto(f"{shared_site.url}/deals/1")
    page.wait_for_url("**/games/*")
    choose(page, "Selects")
    page.mouse.click(*grip(page, "6S"))
    page.mouse.click(*middle(page, "d"))
    assert board_on(page).cells[3] == "6S"
    assert stored_types(shared_site, page) == ["moved"]


def test_a_newcomer_gets_each_tip_once_and_can_turn_them_off(table):
    page = table(1)
    tip = page.locator("#tip")
    expect(tip).to_contain_text("Tap or drag")
    drag(page, Move("6S", "a"), Move("9C", "b"), Move("2H", "c"))
    expect(tip).to_contain_text("Full cells")
    wait_until_saved(page)
    page.reload()
    assert board_on(page).cells[0] == "6S"
    expect(tip).to_be_hidden()
    newcomer = table(1)
    press(newcomer, "No more tips")
    drag(newcomer, Move("6S", "a"), Move("9C", "b"), Move("2H", "c"))
    expect(newcomer.locator("#tip")).to_be_hidden()


@pytest.mark.parametrize(
    "size", [(320, 568), (360, 640), (640, 360), (568, 320), (640, 280), (768, 1024), (1280, 720)]
)
def test_the_table_fits_the_window(table, size):
    page = table(DEAL, viewport=dict(zip(("width", "height"), size, strict=True)))
    for part in page.locator("[data-card], #controls, #figures dd:visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("(({scrollWidth: w, scrollHeight: h}) => [w, h])(document.body)") == [
        *size
    ]


def test_every_index_of_a_19_card_column_is_whole_and_readable_on_a_phone(table, shared_site):
    names = "2C 4C 6C 8C TC QC KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
    tall = [Card(name) for name in names.split()]
    # The worst case: a ghost's lane and a newcomer's tip take room from the table.
    rival = shared_site.guest()
    rival.join(rival.practise(DEAL)).play(WIN)
    eventually(lambda: rival.get(f"/deals/{DEAL}/leaderboard").json()["me"])
    page = table(DEAL, **PHONE)
    expect(page.locator("#lanes")).to_be_visible()
    # No quick line of play builds such a column, so the game's table gets it as its deal.
    rest = [card for column in deal(DEAL).columns for card in column if card not in tall]
    columns = (tuple(tall), *(tuple(rest[at::7]) for at in range(7)))
    page.evaluate(
        """async (columns) => {
            const from = document.querySelector("script[type=module]").src;
            const { Table } = await import(new URL("../table/table.js", from));
            const { findVariant } = await import(new URL("../variants.js", from));
            const [root, variant] = [document.querySelector("#table"), findVariant()];
            root.replaceChildren();
            const [cells, home] = [[null, null, null, null], [0, 0, 0, 0]];
            new Table(root, variant).show({ variant, columns, cells, home });
        }""",
        columns,
    )
    assert board_on(page) == Board(columns, (None,) * 4, (0,) * 4)
    cards = [boxes(page, f'[data-card="{card}"]')[0] for card in tall]
    for card, above in itertools.pairwise(cards):
        [rank] = boxes(page, f'[data-card="{card["card"]}"] .card-rank')
        # The height of a capital letter in a 14 px font.
        assert rank["height"] > 11
        assert rank["bottom"] <= above["top"] + 1
    expect(page.locator('[data-card="AS"]')).to_be_in_viewport(ratio=0.99)


def test_back_from_a_practice_game_does_not_deal_again(visit, shared_site):
    page = visit(f"{shared_site.url}/deals")
    page.get_by_label("Deal number").fill("#617")
    page.keyboard.press("Enter")
    page.wait_for_url("**/games/*")
    assert board_on(page) == deal(617)
    page.go_back()
    expect(page).to_have_url(f"{shared_site.url}/deals")
