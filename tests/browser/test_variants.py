"""Whole games of the other variants, and what the table does differently in them."""

import json
import re
import subprocess
from itertools import count, pairwise

import pytest
from playwright.sync_api import expect

from games import solver
from games.rules import DECK, Move, deal, find_variant, take_turn
from tests.support.boards import refusal
from tests.support.programs import eventually
from tests.support.scripts import import_modules
from tests.support.site import PROGRAM
from tests.support.table import (
    PHONE,
    board_on,
    boxes,
    choose,
    drag,
    drag_by_finger,
    game_id,
    grip,
    keys_for,
    marked,
    middle,
    press,
    resign,
    spoken,
    stored_types,
    take_first_hint,
)

SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}


def by_mouse(page, board, move):
    drag(page, move)


def by_finger(page, board, move):
    drag_by_finger(page, move)


def by_taps(page, board, move):
    """The settings make a tap select, and the next one chooses the place."""
    page.touchscreen.tap(*grip(page, move.card))
    page.touchscreen.tap(*middle(page, move.to))


def by_keys(page, board, move):
    for key in keys_for(board, move):
        page.keyboard.press(key)


@pytest.fixture
def start(visit, shared_site):
    """Opens a practice game on a deal or, without one, a solo game."""

    def start_game(key, number=None, query="", **device):
        if number:
            page = visit(f"{shared_site.url}/deals/{number}?variant={key}", **device)
        else:
            page = visit(f"{shared_site.url}/solo?variant={key}{query}", **device)
            press(page, "Deal and start")
        page.wait_for_url("**/games/*")
        return page, board_on(page, variant=find_variant(key))

    return start_game


@pytest.mark.parametrize(
    ("key", "number", "play", "device"),
    [
        ("bakers", None, by_mouse, {}),
        ("eight-off", None, by_keys, {}),
        ("seahaven", None, by_finger, PHONE),
        ("4x10", 12, by_finger, SIDEWAYS),
        ("8x0", 25904, by_taps, PHONE),
        ("13x0", 2, by_keys, PHONE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_game_is_won_watched_ranked_and_verified(
    start, visit, shared_site, tmp_path, key, number, play, device
):
    page, board = start(key, number, **device)
    variant, moves = board.variant, solver.solve(board).line.moves
    expect(page.locator("#variant")).to_have_text(variant.name)
    if play is by_taps:
        choose(page, "Selects")
    spectator = visit(page.url)
    for made, move in enumerate(moves):
        if made == len(moves) // 2:
            expect(spectator.locator("#moves")).to_have_text(str(made))
            assert board_on(spectator, variant=variant) == board
        play(page, board, move)
        board = take_turn(board, move).board
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    expect(spectator.locator("#ending-moves")).to_be_visible()
    assert board_on(spectator, variant=variant).won

    expect(page.locator("#placing")).to_contain_text(re.compile(r"Rank \d+ of"))
    expect(page.locator("#share-text")).to_contain_text(f" · {variant.name}")
    expect(page.locator("#share-text")).to_contain_text(f"?variant={key}")
    path = f"/deals/{number}/leaderboard" if number else "/leaderboards/solo"
    entries = shared_site.visitor().get(f"{path}?variant={key}").json()["entries"]
    [entry] = [entry for entry in entries if entry["game"] == game_id(page)]

    log = tmp_path / "log.json"
    log.write_text(shared_site.visitor().get(f"/games/{game_id(page)}/log").text)
    assert json.loads(log.read_text())["events"][0]["variant"] == key
    verified = subprocess.run([PROGRAM, "verify", log], capture_output=True, text=True)
    assert (verified.returncode, verified.stderr) == (0, "")
    assert entry["hash"] in verified.stdout


def test_keys_reach_every_column_and_cell_and_finish_needs_shift_where_f_is_a_cell(start):
    page, board = start("13x10", 2)
    choose(page, "Auto-play safe cards", checked=False)
    for key in "ufvkwlxm":
        page.keyboard.press(key)
    ends = tuple(column[-1] for column in board.columns[9:])
    assert board_on(page, variant=board.variant).cells[5:] == (ends[0], None, *ends[1:])
    expect(spoken(page)).to_contain_text("to cell m.")
    page.keyboard.press("?")
    keys = page.get_by_role("dialog", name="Keys")
    expect(keys).to_contain_text("U V W X are columns 10, 11, 12, 13. A B C D E F G K L M are the")
    expect(keys).to_contain_text("Shift+F")
    page.keyboard.press("Escape")

    press(page, "Restart")
    for move in solver.solve(board).line.moves:
        turn = take_turn(board, move)
        for step in [move, *(Move(card, "h") for card in turn.auto)]:
            if not is_descending(board):
                by_keys(page, board, step)
                board = take_turn(board, step, autoplay=False).board
    expect(page.get_by_role("button", name="Finish")).to_be_visible()
    page.keyboard.press("f")
    assert board_on(page, variant=board.variant) == board
    page.keyboard.press("Shift+F")
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()


def is_descending(board):
    return all(a.rank >= b.rank for column in board.columns for a, b in pairwise(column))


def test_a_kings_only_game_marks_its_empty_columns_and_has_hints_a_replay_and_a_review(
    start, visit, shared_site
):
    page, board = start("eight-off", 164, **PHONE)
    variant, first = board.variant, board
    expect(page.locator("#reminder")).to_have_text(
        "Build down in suit. Only kings fill empty columns."
    )
    page.locator("#variant").click()
    expect(page.get_by_role("dialog", name="Eight Off")).to_contain_text("Each of the 8 cells")
    press(page, "Close")
    for move in solver.solve(board).line.moves:
        if () not in board.columns:
            drag(page, move)
            board = take_turn(board, move).board
    empty = variant.column_places[board.columns.index(())]
    column = page.get_by_role("group", name=f"column {empty}, for a king only")
    expect(column.locator(".place-king")).to_be_visible()
    card = next(column[-1] for column in board.columns if column and column[-1].rank < 13)
    drag(page, Move(card, empty, variant))
    expect(page.locator("#notice")).to_have_text("Only a king can fill an empty column")

    watcher = visit(f"{shared_site.url}/watch")
    expect(
        watcher.locator("#games tr", has=watcher.locator(f'[href$="{game_id(page)}"]'))
    ).to_contain_text("Practice · Eight Off")
    import_modules(watcher, "watch/mini-table")
    progress = shared_site.visitor().get(f"/games/{game_id(page)}").json()
    watcher.evaluate(
        "(game) => void new js.MiniTable(document.querySelector('footer'), game)", progress
    )
    assert board_on(watcher, "footer", variant) == board

    take_first_hint(page)
    expect(page.locator(".card.suggested")).to_have_count(1)
    resign(page)
    expect(page.locator("#ending")).to_be_visible()
    page.goto(f"{page.url}?at=0")
    assert board_on(page, variant=variant) == first
    # The solver refuses an address that has several jobs waiting, as earlier tests' pars may be.
    review = f"/games/{progress['id']}/review"
    eventually(lambda: shared_site.visitor().get(review).status_code == 200)
    page.goto(shared_site.url + review)
    expect(page.locator(".eyebrow")).to_contain_text("Eight Off")
    page.get_by_role("link", name="Watch the solver’s line").click()
    assert board_on(page, variant=variant) == first


def test_a_strict_game_offers_no_way_back(start, shared_site):
    page, board = start("bakers", query="&strict=on")
    expect(page.locator("#variant")).to_have_text("Baker's Game · Strict · Easy")
    expect(page.locator("#controls button:visible")).to_have_text(["Game"])
    for move in solver.solve(board).line.moves:
        if board.cards_home == 0 or None not in board.cells:
            drag(page, move)
            board = take_turn(board, move).board
    page.keyboard.press("h")
    notice = page.locator("#notice")
    expect(notice).to_have_text("In a strict game, a card that is home stays there")
    assert marked(page, "selected") == set()
    for key, why in [("z", "has no undo"), ("i", "has no hints")]:
        page.keyboard.press(key)
        expect(notice).to_have_text(f"A strict game {why}")
    # Elsewhere, a second tap on a card undoes the first.
    card = max((column[-1] for column in board.columns if column), key=lambda card: card.rank)
    for _ in range(2):
        page.mouse.click(*grip(page, card))
    assert "undo" not in notice.inner_text()
    resign(page)
    expect(page.locator("#ending")).to_be_visible()
    assert set(stored_types(shared_site, page)) == {"moved", "resigned"}


def test_a_deal_with_no_move_says_so_and_leads_to_another_of_its_variant(start):
    variant = find_variant("4x0")
    number = next(
        number
        for number in count(1)
        if all(refusal(deal(number, variant), card, to) for card in DECK for to in variant.places)
    )
    page, _ = start("4x0", number)
    expect(page.locator("#lost")).to_have_text("There is no move to make. End the game")
    page.keyboard.press("0")
    expect(page.locator("#notice")).to_have_text("This game has no cells")

    press(page, "New game")
    page.get_by_label("Deal number").fill("7")
    with page.expect_navigation(url="**/games/*"):
        press(page, "Practise")
    assert board_on(page, variant=variant) == deal(7, variant)


def test_a_spectator_and_an_outage_leave_the_cards_where_they_are(start, visit, outage):
    page, _ = start("8x0", 25904, **PHONE)
    expect(page.locator("#connection")).to_have_text("Connected")
    table = boxes(page, "#table")
    visit(page.url)
    expect(page.locator("#watching")).to_have_text("1 watching")
    assert boxes(page, "#table") == table
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_have_text("Offline")
    assert boxes(page, "#table") == table
