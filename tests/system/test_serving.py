import re
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from socket import create_connection

import psutil
import pytest
from filelock import ReadWriteLock

from tests.support.cases import DEAL, WIN
from tests.support.programs import ROOT, assert_unusable, eventually
from tests.support.site import Client, Site


def test_a_first_start_needs_no_setting_and_a_second_keeps_the_secret(tmp_path):
    with Site(tmp_path, first_start=True) as site:
        assert "manage createsuperuser" in site.output()
        assert "URLconf" not in site.visitor().request("GET", "/nowhere").text
        assert Client(site, {"Host": "cards.example"}).get("/daily").status_code == 400
        secret = tmp_path / "secret-key"
        first = secret.read_text()
        assert stat.S_IMODE(secret.stat().st_mode) == 0o600
        assert site.stop(signal.SIGINT) == 0
        site.start()
        assert secret.read_text() == first
        assert "Traceback" not in site.output()


def test_an_unreadable_header_is_a_400(site):
    garbled = Client(site, {"Content-Type": "a/b; x*=nonsense''%41"}).get("/daily")
    assert (garbled.status_code, garbled.json()["code"]) == (400, "malformed")


def test_a_client_over_a_limit_has_to_wait_for_its_refusal(sqlite_site):
    player = sqlite_site.guest()
    *started, refused = (player.post("/games", deal=1) for _ in range(31))
    assert ({answer.status_code for answer in started}, refused.status_code) == ({201}, 429)
    assert refused.elapsed.total_seconds() >= 0.49


def test_100_players_can_start_the_daily_at_once(tmp_path):
    with Site(tmp_path) as site, ThreadPoolExecutor(100) as threads:
        answers = threads.map(lambda _: site.guest().post("/daily/attempt"), range(100))
        assert {answer.status_code for answer in answers} == {201}
        assert site.visitor().get("/daily").json()["playing"] == 100


def test_a_large_static_file_is_gzipped_only_for_clients_that_accept_it(site):
    [path] = re.findall(r'"([^"]+game-link.js)"', site.visitor().request("GET", "/solo").text)
    source = (ROOT / "frontend/static/js/net/game-link.js").read_bytes()
    for accepted, encoding in [("gzip, br", "gzip"), ("gzip;q=0", None), ("identity", None)]:
        answer = Client(site, {"Accept-Encoding": accepted}).request("GET", path)
        assert (answer.headers.get("Content-Encoding"), answer.content) == (encoding, source)
        again = {"Accept-Encoding": accepted, "If-None-Match": answer.headers["ETag"]}
        assert Client(site, again).request("GET", path).status_code == 304
        assert answer.headers["Vary"] == "Accept-Encoding"
    gzip_client = Client(site, {"Accept-Encoding": "gzip"})
    assert gzip_client.request("GET", "/solo").headers["Content-Encoding"] == "gzip"
    for with_secrets in ("/account", f"/games/{site.guest().practise(DEAL)}"):
        assert "Content-Encoding" not in gzip_client.request("GET", with_secrets).headers
    part = Client(site, gzip_client.headers | {"Range": "bytes=0-999"}).request("GET", path)
    assert ("Content-Encoding" in part.headers, part.content) == (False, source[:1000])


def assert_a_game_can_be_won(site):
    player = site.guest()
    game = player.practise(DEAL)
    socket, spectator = player.join(game), site.visitor().join(game)
    assert socket.play(WIN) == spectator.events_up_to(len(WIN))
    assert eventually(lambda: player.get(f"/deals/{DEAL}/leaderboard").json()["me"])["won"]
    assert player.request("GET", "/healthz").status_code == 200
    assert site.stop() == 0
    assert "Traceback" not in site.output()


def program_after(prelude):
    return [sys.executable, "-c", f"{prelude}\nfrom config.cli import main; main()"]


# Loads one module from edited source, as if a later version had renamed something in it.
RENAME = """
from importlib.machinery import SourceFileLoader as Loader
get_code = Loader.get_code
Loader.get_code = lambda self, name: (
    self.source_to_code(self.get_source(name).replace({old!r}, "Renamed"), self.path)
    if name == {module!r} else get_code(self, name)
)
"""


@pytest.mark.parametrize(
    ("module", "old"),
    [("twisted.internet.abstract", "_tempDataLen"), ("daphne.http_protocol", "WebRequest")],
)
def test_when_a_library_renames_an_internal_the_server_refuses_to_start(tmp_path, module, old):
    command = [*program_after(RENAME.format(module=module, old=old)), "serve", "--port", "0"]
    environment = Site(tmp_path).environment
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert_unusable(done, old)
    assert (tmp_path / "arena.sqlite3").stat().st_size == 0


# The event loop that Daphne gets on Windows.
WINDOWS_SELECT = """
import select, selectors

def limited(self, readers, writers, errors, timeout=None):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(readers, writers, errors, timeout)

selectors.SelectSelector._select = limited
selectors.DefaultSelector = selectors.SelectSelector
"""


def test_where_select_holds_only_512_sockets_a_crowd_is_turned_away_and_games_go_on(tmp_path):
    site = Site(tmp_path)
    site.program = program_after(WINDOWS_SELECT)
    with site:
        player = site.guest()
        table = player.join(player.practise(DEAL))
        with ExitStack() as crowd:
            for _ in range(600):
                last = crowd.enter_context(create_connection(("127.0.0.1", site.port), 20))
            assert last.recv(1) == b""
            assert len(table.play(WIN)) == len(WIN)
        assert site.output().count("connections are refused") == 1
        eventually(lambda: len(psutil.Process(site.process.pid).net_connections()) < 100)
        assert_a_game_can_be_won(site)


def test_a_variable_that_is_no_setting_is_named_at_the_start(tmp_path):
    with Site(tmp_path, FREECELL_RANK_GUEST="off", FREECELL_MAIL_FROM="a@cards.example") as site:
        [warning] = [line for line in site.output().splitlines() if "is not a setting" in line]
    assert re.search(r"FREECELL_RANK_GUEST\b.+FREECELL_RANK_GUESTS", warning)


def test_without_a_postgresql_driver_sqlite_works_and_postgresql_says_what_is_missing(tmp_path):
    site = Site(tmp_path)
    # With this, `import psycopg` raises ImportError, as it does when it finds no libpq.
    site.program = program_after("import sys; sys.modules['psycopg'] = None")
    with site:
        assert_a_game_can_be_won(site)
    environment = site.environment | {"DATABASE_URL": "postgres://arena@127.0.0.1/arena"}
    command = [*site.program, "manage", "check"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert_unusable(done, "libpq")


def test_a_server_says_when_it_waits_for_another_to_upgrade_the_database(tmp_path):
    site = Site(tmp_path)
    with ReadWriteLock(tmp_path / "arena.sqlite3.migrating.lock").write_lock():
        site.launch()
        waited = eventually(site.output)
    site.wait_until_ready()
    assert site.stop() == 0
    assert waited.startswith("Waiting for another process to upgrade the database")
