"""An ended game: its result, and its replay."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.programs import eventually
from tests.support.site import Site
from tests.support.table import PHONE, board_on, drag, press

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
PAUSE_S = 2


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The URL of a win with a pause and an undo after move 3, beside a quicker one."""
    with Site(tmp_path_factory.mktemp("replays")) as site:
        winner, player = site.guest(), site.guest()
        winner.join(winner.practise(DEAL)).play(WIN)
        game = player.practise(DEAL)
        socket = player.join(game)
        socket.play(WIN[:3])
        time.sleep(PAUSE_S)
        socket.ask({"type": "undo", "id": "back", "seq": 4})
        socket.play(WIN[2:], first=5)
        eventually(lambda: player.get(f"/deals/{DEAL}/leaderboard").json()["total"] == 2)
        yield f"{site.url}/games/{game}"


def caption(page):
    return page.locator("#replay-caption")


def test_a_replay_steps_scrubs_and_takes_no_move(visit, played):
    page = visit(played)
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    page.get_by_label("Replay the game").fill("5")
    press(page, "One step back")
    assert board_on(page) == BOARDS[2]
    expect(caption(page)).to_contain_text(f"Undo: {WIN[2].card.label} back to")
    drag(page, WIN[2])
    assert board_on(page) == BOARDS[2]
    page.keyboard.press("End")
    assert board_on(page).won


def test_undos_can_be_skipped_and_a_link_leads_to_the_same_move(visit, played):
    page = visit(f"{played}?at=2", **CLIPBOARD)
    page.get_by_label("Show undos").uncheck()
    expect(page.get_by_label("Replay the game")).to_have_attribute("max", str(len(WIN)))
    for count in (3, 4):
        press(page, "One step forward")
        assert board_on(page) == BOARDS[count]
    press(page, "Copy link")
    expect(page.locator("#replay-link")).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{played}?at=6"
    assert board_on(visit(link)) == BOARDS[4]


@pytest.mark.parametrize(
    ("pace", "speed", "run_ms", "step"),
    [("By move", "1×", 1500, 5), ("By move", "4×", 1500, 10), ("Real time", "1×", 1500, 3)],
)
def test_it_plays_at_the_chosen_speed_and_pauses(visit, played, pace, speed, run_ms, step):
    page = visit("about:blank")
    page.clock.install(time=0)
    page.goto(f"{played}?at=3")
    page.get_by_label("Timing").select_option(label=pace)
    page.get_by_label("Speed").select_option(label=speed)
    page.clock.pause_at(3600)
    press(page, "Play")
    page.clock.run_for(run_ms)
    press(page, "Pause")
    page.clock.run_for(60_000)
    expect(page.get_by_label("Replay the game")).to_have_value(str(step))
    press(page, "Play")
    page.clock.run_for(90_000)
    assert board_on(page).won
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_plot_has_the_winner_beside_this_game_and_a_click_goes_to_its_time(visit, played):
    page = visit(played)
    rival = page.locator("#splits bdi").text_content()
    expect(page.locator("#plot figcaption")).to_contain_text(rival)
    expect(page.locator("#plot path[class^=series]")).to_have_count(2)
    page.locator("#plot svg").click()
    assert board_on(page) == BOARDS[3]


def test_the_result_can_be_copied_and_makes_way_for_the_replay_on_a_phone(visit, played):
    page = visit(played, **PHONE, **CLIPBOARD)
    expect(page.locator("#placing")).to_contain_text("Rank 2 of 2 by time")
    press(page, "Copy result")
    expect(page.locator("#share-copy")).to_have_text("Copied")
    assert f"{len(WIN)} moves" in page.evaluate("navigator.clipboard.readText()")
    press(page, "Close the result")
    expect(page.locator("#ending")).to_be_hidden()
    press(page, "Result")
    expect(page.locator("#ending")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#ending")).to_be_hidden()


def test_a_ranked_game_cannot_be_analysed_until_it_has_ended(visit, sqlite_site):
    player = sqlite_site.guest()
    game = player.post("/games").json()
    socket = player.join(game["id"])
    card = game["board"]["columns"][0][-1]
    socket.ask({"type": "move", "id": "first", "seq": 1, "card": card, "to": "a"})
    page = visit(f"{sqlite_site.url}/games/{game['id']}")
    expect(page.get_by_label("Replay the game")).to_be_visible()
    expect(page.locator("#replay-analyse")).to_be_hidden()
    socket.ask({"type": "resign", "id": "last", "seq": 2})
    expect(page.locator("#replay-analyse")).to_be_visible()
