import re
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.support.programs import ROOT
from tests.support.site import Client, Site


def test_a_wheel_serves_the_whole_site_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel], target = tmp_path.glob("*.whl"), tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "-t", target]
    subprocess.run([*install, wheel], check=True, capture_output=True)
    for package in ("config", "frontend", "games", "leaderboards"):
        files = [path for path in (ROOT / package).rglob("*.*") if path.suffix != ".pyc"]
        assert all((target / path.relative_to(ROOT)).exists() for path in files)

    command = [target / "bin/freecell-arena", "serve", "--port", "0"]
    with Site(tmp_path, command, PYTHONPATH=str(target)) as site:
        assert str(target) in site.manage("findstatic", "css/site.css")
        visitor = site.visitor()
        game = site.guest().practise(1)
        for page in ("/", f"/games/{game}", "/api/v1/docs", "/admin/login/"):
            html = visitor.request("GET", page).text
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', html)
            assert {visitor.request("GET", file).status_code for file in files} == {200}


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


def test_a_header_that_cannot_be_read_is_no_server_error(site):
    garbled = Client(site, {"Content-Type": "a/b; x*=nonsense''%41"}).get("/daily")
    assert (garbled.status_code, garbled.json()["code"]) == (400, "malformed")


def test_a_crowd_that_starts_the_daily_at_once_gets_no_error(tmp_path):
    with Site(tmp_path) as site, ThreadPoolExecutor(100) as threads:
        answers = threads.map(lambda _: site.guest().post("/daily/attempt"), range(100))
        assert {answer.status_code for answer in answers} == {201}
        assert site.visitor().get("/daily").json()["playing"] == 100


def test_a_static_file_of_many_chunks_comes_whole_and_gzipped_to_those_who_take_it(site):
    [path] = re.findall(r'"([^"]+game-link.js)"', site.visitor().request("GET", "/solo").text)
    source = (ROOT / "frontend/static/js/net/game-link.js").read_bytes()
    for accepted, encoding in [("gzip, br", "gzip"), ("gzip;q=0", None), ("identity", None)]:
        answer = Client(site, {"Accept-Encoding": accepted}).request("GET", path)
        assert (answer.headers.get("Content-Encoding"), answer.content) == (encoding, source)
        again = {"Accept-Encoding": accepted, "If-None-Match": answer.headers["ETag"]}
        assert Client(site, again).request("GET", path).status_code == 304
