"""The service worker's promises, with a server that is really stopped."""

import json
import re
import shutil
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from games import solver
from games.rules import LAST_DEAL, deal, find_variant
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.programs import ROOT, eventually
from tests.support.site import PASSWORD, Client, Site, copy_pages_code
from tests.support.table import (
    QUIET,
    board_on,
    drag,
    game_id,
    keys_for,
    press,
    resign,
    stored_types,
    wait_until_saved,
)

pytestmark = pytest.mark.usefixtures("outage")

LAN_NAME = "cards.test"
OUT_OF_REACH = "The site is out of reach"
CACHED = """async () => {
    const bodies = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            bodies[request.url.slice(origin.length)] = await (await cache.match(request)).text();
        }
    }
    return bodies;
}"""
LOADED = "performance.getEntriesByType('resource').map(({ name }) => name).join()"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the pages' code, which a test can turn into a new release."""
    folder = tmp_path_factory.mktemp("source")
    copy_pages_code(folder)
    with (folder / "config/settings.py").open("a") as settings:
        settings.write('LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("fr", "Français")]\n')
    return folder


@pytest.fixture(scope="module")
def stoppable_site(tmp_path_factory, source):
    settings = {"PYTHONPATH": f"{source}:{ROOT}", "FREECELL_ALLOWED_HOSTS": LAN_NAME}
    with Site(tmp_path_factory.mktemp("app-site"), **settings) as running:
        yield running
    assert "Traceback" not in running.output()


@pytest.fixture
def site(stoppable_site):
    if stoppable_site.process.poll() is not None:
        stoppable_site.start()
    return stoppable_site


@pytest.fixture
def install(visit, site):
    """Opens a path as a new person, and waits until the service worker is in charge."""

    def open_path(path, **options):
        page = visit(site.url + path, service_workers="allow", **options)
        page.on("dialog", lambda leaving: leaving.accept())
        wait_for_worker(page)
        return page

    return open_path


def wait_for_worker(page, release=""):
    script = "navigator.serviceWorker.controller?.scriptURL ?? ''"
    eventually(lambda: f"release={release}" in page.evaluate(script))


def release_of(page):
    return page.locator("meta[name=release]").get_attribute("content")


def start_daily(page, site):
    page.goto(f"{site.url}/daily/attempt")
    press(page, "Start my attempt")
    line = solver.solve(board_on(page)).line
    drag(page, line.moves[0])
    wait_until_saved(page)
    return line


def saved_tables(page):
    return [key for key in page.evaluate("Object.keys(localStorage)") if key.startswith("table ")]


@contextmanager
def proxy_answering(status, port):
    """Takes a stopped site's place, as a proxy with nothing behind it would."""

    class Refuse(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

        def do_HEAD(self):
            self.send_error(status)

    with ThreadingHTTPServer(("127.0.0.1", port), Refuse) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.02]).start()
        try:
            yield
        finally:
            proxy.shutdown()


def test_the_worker_is_installed_only_once_the_page_is_idle(visit, site):
    page = visit("about:blank", service_workers="allow")
    page.add_init_script("""const { register } = ServiceWorkerContainer.prototype;
        ServiceWorkerContainer.prototype.register = function (...options) {
            window.idleMs = performance.now() - performance.timing.loadEventEnd
                + performance.timing.navigationStart;
            return register.apply(this, options);
        }""")
    page.goto(f"{site.url}/daily/attempt")
    wait_for_worker(page)
    assert 900 < page.evaluate("idleMs") < 60_000
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")


def test_a_reload_in_an_outage_keeps_the_table_and_its_waiting_moves(
    install, site, expected_errors
):
    expected_errors.extend(["status of 502", "status of 503"])
    page = install("/")
    line = start_daily(page, site)
    game, boards = page.url, line.boards()
    site.stop()
    drag(page, line.moves[1])
    page.reload()
    assert board_on(page) == boards[2]
    expect(page.locator("#title")).to_contain_text("Daily")
    expect(page.locator("#offline")).to_contain_text("the clock is running")
    for count, status in [(3, 502), (4, 503)]:
        with proxy_answering(status, site.port):
            drag(page, line.moves[count - 1])
            page.reload()
            assert board_on(page) == boards[count]

    # The installed app opens at the home page.
    page.close()
    page = page.context.new_page()
    page.goto(site.url)
    page.get_by_role("link", name="Continue: Daily").click()
    assert (board_on(page), page.url) == (boards[4], game)
    site.start()
    expect(page.locator("#choose")).to_have_count(0)
    eventually(lambda: site.visitor().get(f"/games/{game_id(page)}").json()["seq"] == 4)
    assert board_on(page) == boards[4]


def test_any_deal_is_played_with_no_network_and_reaches_no_leaderboard(install, site):
    page = install("/how-to-play")
    site.stop()
    for number, key in [(1, "bakers"), (2**31, "eight-off"), (2**32, "4x0"), (LAST_DEAL, "13x10")]:
        variant = find_variant(key)
        page.goto(f"{site.url}/deals/{number:,}?variant={variant.name}".replace(",", " "))
        assert board_on(page, variant=variant) == deal(number, variant)
    page.goto(f"{site.url}/deals/1?variant=99x99")
    expect(page.get_by_role("alert")).to_have_text("Choose a game from the list.")

    page.goto(f"{site.url}/leaderboards")
    expect(page.get_by_role("heading", name=OUT_OF_REACH)).to_be_visible()
    for typed, cause in [
        ("", "in digits"),
        ("0", "Deals are numbered 1 to 8,589,934,591."),
        ("1,23", "not grouped in thousands"),
        ("1,234.567", "mixes separators"),
    ]:
        page.locator("#choose-number").fill(typed)
        press(page, "Play this deal")
        expect(page.get_by_role("alert")).to_contain_text(cause)
    page.locator("#choose-number").fill(f"#{DEAL:,}".replace(",", "."))
    press(page, "Play this deal")
    drag(page, *WIN[:3])
    press(page, "Undo")
    page.reload()
    assert board_on(page) == BOARDS[2]
    other_tab = page.context.new_page()
    other_tab.goto(site.url)
    other_tab.get_by_role("link", name=f"Continue: FreeCell #{DEAL}").click()
    board_on(other_tab)
    drag(other_tab, WIN[2])
    eventually(lambda: board_on(page) == BOARDS[3])
    other_tab.close()

    site.start()
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    page.on("websocket", lambda socket: sent.append(socket.url))
    page.reload()
    board_on(page)
    for board, move in zip(BOARDS[3:], WIN[3:], strict=False):
        for key in keys_for(board, move):
            page.keyboard.press(key)
    for _ in range(2):
        expect(page.locator("#ending")).to_contain_text("it is on no leaderboard")
        expect(page.locator("#local-moves")).to_have_text(str(len(WIN)))
        page.reload()
    page.goto(f"{site.url}/how-to-play")
    assert sent == []
    assert site.visitor().get(f"/deals/{DEAL}/leaderboard").json()["entries"] == []


def start_solo(page, site):
    page.goto(f"{site.url}/solo")
    page.locator("#start-button").click()
    board_on(page)
    return game_id(page)


def leave_and_resign_elsewhere(page, site):
    game = game_id(page)
    page.goto("about:blank")
    cookie = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    other_device = Client(site, {"Cookie": cookie}).join(game, origin=site.url)
    other_device.ask({"type": "resign", "id": "elsewhere", "seq": 1})


def test_offline_moves_in_a_game_that_has_ended_elsewhere_get_a_notice_that_stays(install, site):
    page = install("/")
    game = start_solo(page, site)
    leave_and_resign_elsewhere(page, site)
    site.stop()
    page.clock.install()
    page.goto(f"{site.url}/games/{game}")
    drag(page, solver.distinct_moves(board_on(page))[0])
    site.start()
    expect(page.locator("#too-late")).to_be_visible()
    page.clock.run_for(10_000)
    page.wait_for_timeout(1000)
    board_on(page)
    expect(page.locator("#too-late")).to_be_visible()


def test_the_offline_page_offers_no_game_that_has_ended(install, site):
    page = install("/")
    start_solo(page, site)
    second = start_solo(page, site)
    assert saved_tables(page) == [f"table {second}"]
    leave_and_resign_elsewhere(page, site)
    page.goto(f"{site.url}/how-to-play")
    eventually(lambda: saved_tables(page) == [])

    start_solo(page, site)
    site.stop()
    resign(page)
    page.goto(site.url)
    expect(page.get_by_role("heading", name=OUT_OF_REACH)).to_be_visible()
    expect(page.locator("#unfinished a")).to_have_count(0)


def test_a_reloaded_daily_keeps_its_warnings(install, site):
    def warnings():
        texts = page.locator("#resign-dialog p, #restart-dialog p, #offline, #unconfirmed")
        return [" ".join(text.split()) for text in texts.all_text_contents() if text.strip()]

    page = install("/")
    start_daily(page, site)
    online = warnings()
    site.stop()
    for _ in range(2):
        page.reload()
        board_on(page)
        assert warnings() == online
    press(page, "Resign")
    expect(page.get_by_role("dialog")).to_contain_text("no second attempt")


def test_an_unfinished_offline_game_is_listed_when_the_site_is_back(install, site):
    page = install(f"/offline?number={DEAL}")
    board_on(page)
    drag(page, *WIN[:2])
    for path in ("/", "/deals"):
        page.goto(site.url + path)
        page.get_by_role("link", name=f"Continue: FreeCell #{DEAL}").click()
        assert board_on(page) == BOARDS[2]


def test_the_next_person_finds_nothing_sealed_or_private(install, site):
    def sign_up(page, name):
        page.goto(f"{site.url}/account")
        page.locator("#sign-up [name=name]").fill(name)
        page.locator("#sign-up [name=password]").fill(PASSWORD)
        press(page, "Make an account")
        expect(page.locator("#whoami")).to_have_text(name)

    def signs_out(page):
        page.goto(f"{site.url}/account")
        press(page, "Sign out")
        expect(page.get_by_text("You are signed out.")).to_be_visible()

    def gives_way(page):
        page.goto(f"{site.url}/sign-in")
        page.locator("[name=username]").fill("Hidden0")
        page.locator("[name=password]").fill(PASSWORD)
        press(page, "Sign in")
        expect(page.locator("#whoami")).to_have_text("Hidden0")

    def is_signed_out_by_the_server(page):
        site.manage("shell", "-c", "Session.objects.update(expire_date='2020-01-01T00:00Z')")
        page.goto(f"{site.url}/how-to-play")

    def stays_away_for_a_year(page):
        cookies = {cookie["name"]: cookie for cookie in page.context.cookies()}
        end = cookies["sessionid"]["expires"]
        assert time.time() < end
        expired = [each for each in cookies.values() if 0 < each["expires"] < end + 1]
        page.context.add_cookies([each | {"expires": 1} for each in expired])

    ways = [signs_out, gives_way, is_signed_out_by_the_server, stays_away_for_a_year]
    left = []
    for number, leave in enumerate(ways):
        sign_up(table := install("/account"), f"Hidden{number}")
        start_daily(table, site)
        assert saved_tables(table) == [f"table {game_id(table)}"]
        leave(page := table.context.new_page())
        left.append((page, table.url))
        if leave in (signs_out, gives_way):
            # The table reloads itself, and going elsewhere meanwhile would be interrupted.
            expect(table.locator("#game[data-role=player]")).to_have_count(0)
        # A table that was still open must not save its cards again as it closes.
        table.goto("about:blank")
        if leave is not stays_away_for_a_year:
            eventually(lambda page=page: saved_tables(page) == [])

    site.stop()
    for page, game in left:
        page.goto(game)
        expect(page.get_by_role("heading", name=OUT_OF_REACH)).to_be_visible()
        expect(page.locator("[data-card], #unfinished a")).to_have_count(0)
        assert saved_tables(page) == []
        cached = page.evaluate(CACHED)
        public = re.compile(r"/static/|/translations/|/offline\?|/language$")
        assert len(cached) > 50
        assert [url for url in cached if not public.match(url)] == []
        assert not any(re.search(r"Hidden\d|csrfmiddlewaretoken\" v", t) for t in cached.values())


def test_the_offline_page_follows_the_language_of_the_header_or_the_cookie(install, site):
    by_header, by_cookie = (install("/how-to-play", locale="de") for _ in range(2))
    by_cookie.context.add_cookies([{"name": "django_language", "value": "fr", "url": site.url}])
    by_cookie.reload()
    eventually(lambda: by_cookie.evaluate(CACHED)["/language"] == "fr")
    site.stop()
    for page, language in [(by_header, "de"), (by_cookie, "fr")]:
        page.reload()
        expect(page.locator("#choose")).to_be_visible()
        assert page.locator("html").get_attribute("lang") == language
        assert f"/translations/{language}.js" in page.evaluate(LOADED)
        assert page.evaluate("typeof django.gettext") == "function"


def test_a_new_release_reaches_an_open_table_and_no_page_mixes_two(install, site, source):
    def static_folders():
        return set(re.findall(r"/static/(\w+)/", page.evaluate(LOADED)))

    def assert_is_new_with_the_same_game():
        expect(page.locator("html")).to_have_attribute("data-edition", "second")
        assert board_on(page) == BOARDS[3]
        assert release_of(page) == new_release
        [folder] = static_folders()
        assert folder != old_folder

    page = install("/")
    page.goto(f"{site.url}/deals/{DEAL}")
    page.wait_for_url("**/games/*")
    board_on(page)
    old_release, [old_folder] = release_of(page), static_folders()
    site.stop()
    drag(page, *WIN[:2])
    with (source / "frontend/static/js/dom.js").open("a") as module:
        module.write("document.documentElement.dataset.edition = 'second';\n")
    site.start()
    expect(page.locator("#new-release")).to_be_visible()
    new_release = site.visitor().request("GET", "/release").text
    assert new_release != old_release
    wait_for_worker(page, new_release)

    # The server no longer has this module, which the old page has not needed until now.
    late = f"/static/{old_folder}/js/net/background-sender.js"
    assert site.visitor().request("GET", late).status_code == 404
    assert page.evaluate("async (url) => 'BackgroundSender' in (await import(url))", late)
    drag(page, WIN[2])
    assert stored_types(site, page) == ["moved"] * 3
    assert static_folders() == {old_folder}

    page.get_by_role("link", name="Reload").click()
    assert_is_new_with_the_same_game()
    site.stop()
    page.reload()
    assert_is_new_with_the_same_game()


def test_on_plain_http_there_is_no_worker_and_the_table_still_outlasts_an_outage(chromium, site):
    rule = f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with chromium.browser_type.launch(executable_path=program, args=[*QUIET, rule]) as browser:
        page, errors = browser.new_page(reduced_motion="reduce"), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://{LAN_NAME}:{site.port}/deals/{DEAL}")
        page.wait_for_url("**/games/*")
        board_on(page)
        assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        site.stop()
        drag(page, *WIN[:2])
        site.start()
        assert stored_types(site, page) == ["moved"] * 2
        page.reload()
        assert board_on(page) == BOARDS[2]
        assert (errors, saved_tables(page)) == ([], [])


def test_racing_the_computer_while_the_site_is_down_leads_to_the_offline_page(install, site):
    page = install("/races")
    press(page, "Race the computer")
    page.wait_for_url("**/games/*")
    page.goto(f"{site.url}/races")
    site.stop()
    press(page, "Race the computer")
    expect(page.locator("#choose-title")).to_have_text(OUT_OF_REACH)
    assert page.url == f"{site.url}/races"
