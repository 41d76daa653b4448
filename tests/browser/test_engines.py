"""The core of the site in Firefox and WebKit. Every other browser test runs in Chromium."""

import pytest

from games import solver
from games.rules import deal
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.engines import RECORD_ERRORS, open_window
from tests.support.programs import ROOT, eventually
from tests.support.site import Site, copy_pages_code
from tests.support.table import boxes, keys_for
from tests.support.variants import SEAHAVEN

PAGES = """/ /daily /daily/attempt /solo /deals /races /tournaments /tournaments/new /clubs /watch
    /analysis?deal=1 /leaderboards /solutions /account /how-to-play /offline"""
IN_WINDOW = """(selector) => {
    const { left, top, right, bottom } = document.querySelector(selector).getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && right > left;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    copy_pages_code(source)
    with (source / "frontend/static/js/theme.js").open("a") as first_script:
        first_script.write(RECORD_ERRORS)
    with Site(tmp_path_factory.mktemp("engines-site"), PYTHONPATH=f"{source}:{ROOT}") as running:
        yield running


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    with open_window(request.param, tmp_path_factory.mktemp(request.param)) as window:
        yield window


@pytest.fixture
def window(browser, site):
    """A new person, for whom cards do not glide. Any script error fails the test."""
    browser.goto(f"{site.url}/robots.txt")
    browser.driver.delete_all_cookies()
    browser.evaluate(
        """() => { localStorage.clear(); localStorage.settings = '{"speed": "off"}' }"""
    )
    yield browser
    if site.process.poll() is not None:
        site.start()
    assert browser.new_errors() == []


def practise(window, site):
    window.goto(f"{site.url}/deals/{DEAL}")
    eventually(lambda: "/games/" in window.driver.current_url)
    assert window.board() == BOARDS[0]
    window.wait_for_text("#connection", "Connected")
    return window.driver.current_url.rpartition("/")[2]


def stored(site, game):
    return site.visitor().get(f"/games/{game}").json()


def test_a_script_error_would_be_noticed(window, site):
    window.goto(f"{site.url}/how-to-play")
    # This module needs a table, and throws on any other page.
    window.evaluate("""() => {
        const src = new URL("game.js", document.querySelector("script[type=module]").src);
        const script = Object.assign(document.createElement("script"), { type: "module", src });
        document.head.append(script);
    }""")
    assert "The page has no" in eventually(window.new_errors)[0]


def test_the_main_pages_load_and_do_not_scroll_sideways(window, site):
    for path in PAGES.split():
        window.goto(site.url + path)
        window.shown("h1")
        assert window.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), path


def test_the_menu_opens_closes_and_leads_on(window, site):
    window.goto(site.url)
    window.click("nav [popovertarget]")
    window.shown(":popover-open")
    assert window.evaluate(IN_WINDOW, ":popover-open")
    window.type("Escape")
    eventually(lambda: not boxes(window, ":popover-open"))
    window.click("nav [popovertarget=menu]")
    window.click(":popover-open a[href='/how-to-play']")
    window.wait_for_text("h1", "How to play")


def test_a_game_is_won_by_mouse(window, site):
    game = practise(window, site)
    window.drag(*WIN)
    window.wait_for_text("#ending-title", "Solved!")
    window.shown("#placing")
    assert stored(site, game)["status"] == "won"


def test_a_daily_is_won_by_keyboard_while_cards_glide(window, site):
    window.goto(f"{site.url}/daily/attempt")
    window.press("Start my attempt")
    line = solver.solve(window.board()).line
    window.evaluate("() => localStorage.removeItem('settings')")
    window.reload()
    window.wait_for_text("#connection", "Connected")
    for board, move in zip(line.boards(), line.moves, strict=False):
        window.type(*keys_for(board, move))
    window.wait_for_text("#placing", "Rank")
    eventually(lambda: window.board().won)


def test_dialogs_fit_the_window_and_take_the_keys(window, site):
    game = practise(window, site)
    for button in ("Settings", "New game", "Hint"):
        window.press(button)
        window.shown("dialog[open]")
        assert window.evaluate(IN_WINDOW, "dialog[open]")
        window.type(*keys_for(BOARDS[0], WIN[0]), "Escape")
        eventually(lambda: not boxes(window, "dialog[open]"))
    assert window.board() == BOARDS[0]
    window.press("Resign")
    window.press("Yes, resign")
    window.wait_for_text("#ending-title", "Resigned")
    assert stored(site, game)["status"] == "resigned"


def test_a_spectator_follows_a_game_and_then_steps_through_its_replay(window, site):
    player = site.guest()
    socket = player.join(game := player.practise(DEAL))
    window.goto(f"{site.url}/games/{game}")
    socket.play(WIN[:5])
    eventually(lambda: window.board() == BOARDS[5])
    socket.play(WIN[5:], first=6)
    window.wait_for_text("#ending-title", "Solved!")
    window.type("Home")
    assert window.board() == BOARDS[0]
    window.press("One step forward")
    window.press("One step forward")
    window.type("ArrowLeft")
    assert window.board() == BOARDS[1]
    window.click("#replay-play")
    eventually(lambda: window.board() in BOARDS[3:])


def test_a_race_starts_and_shows_the_rival(window, site):
    window.goto(f"{site.url}/races")
    window.press("Make a room")
    eventually(lambda: "/races/" in window.driver.current_url)
    race, rival = window.driver.current_url.removeprefix(site.url), site.guest()
    rival.post(f"{race}/join")
    window.press("Start")
    line = solver.solve(window.board()).line
    window.drag(line.moves[0])
    assert window.board() == line.boards()[1]
    theirs = site.visitor().get(race).json()["racers"][1]
    rival.join(theirs["game"]["id"]).play(line.moves)
    window.wait_for_text("#lanes", theirs["player"]["name"])
    window.press("Resign")
    window.press("Yes, resign")
    eventually(lambda: site.visitor().get(race).json()["phase"] == "finished")
    window.goto(site.url + race)
    window.wait_for_text("#room-headline", f"{theirs['player']['name']} wins")


def test_an_outage_loses_no_move_even_with_a_reload(window, site):
    game = practise(window, site)
    eventually(lambda: window.evaluate("() => navigator.serviceWorker.controller !== null"))
    window.drag(WIN[0])
    window.shown("#game[data-saved=true]")
    site.stop()
    window.wait_for_text("#connection", "Offline")
    window.goto(f"{site.url}/deals/{DEAL}?variant=seahaven")
    assert window.board(variant=SEAHAVEN) == deal(DEAL, SEAHAVEN)
    window.goto(f"{site.url}/games/{game}")
    assert window.board() == BOARDS[1]
    window.drag(*WIN[1:3])
    window.reload()
    assert window.board() == BOARDS[3]
    site.start()
    eventually(lambda: stored(site, game)["seq"] == 3)
    window.shown("#hint")
    assert window.board() == BOARDS[3]
