"""What Compose runs, as plain processes: Caddy with TLS, two servers, PostgreSQL and Redis."""

import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import psutil
import psycopg
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from tests.support import services
from tests.support.bots import Bot
from tests.support.cases import DEAL, WIN
from tests.support.programs import ROOT, assert_unusable, eventually, free_port, require
from tests.support.site import PASSWORD, PROGRAM, Client, Site

COMPOSE_FILE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
COMPOSE = COMPOSE_FILE["services"]
SECRET_KEY = "a key that is long enough and has enough different characters in it: 0123456789"


@pytest.fixture(scope="module")
def stack(postgresql, tmp_path_factory):
    url = f"https://localhost:{free_port()}"
    with ExitStack() as running:
        settings = {
            "DATABASE_URL": postgresql.new_database(migrated=True),
            "REDIS_URL": running.enter_context(services.Redis()).url,
            "SECRET_KEY": SECRET_KEY,
            "FREECELL_URL": url,
            "FREECELL_TRUSTED_PROXIES": "127.0.0.1",
            "FREECELL_LOG_LEVEL": "info",
        }
        assert settings.keys() <= COMPOSE["web-1"]["environment"].keys()
        sites = [Site(tmp_path_factory.mktemp("web"), **settings) for _ in range(2)]
        sites[0].manage(*COMPOSE["migrate"]["command"][2:])
        for site in sites:
            site.options = ["--metrics", str(free_port())]
            running.enter_context(site)
        proxy = running.enter_context(services.Caddy(url, sites))

        def browser(address="127.0.0.9", through=url, **headers):
            # A loopback address of its own, as the proxy sees it.
            transport = httpx.HTTPTransport(verify=proxy.trust(), local_address=address)
            options = {"transport": transport, "headers": {"Origin": url, **headers}, "timeout": 30}
            return running.enter_context(httpx.Client(base_url=through, trust_env=False, **options))

        yield SimpleNamespace(url=url, sites=sites, proxy=proxy, browser=browser)


def submit(browser, path, **fields):
    browser.get(path)
    return browser.post(path, data=fields, headers={"X-CSRFToken": browser.cookies["csrftoken"]})


def log_of(site):
    return [json.loads(line) for line in site.output().splitlines() if line.startswith("{")]


def metrics_of(site):
    text = httpx.get(f"http://127.0.0.1:{site.options[1]}/metrics", trust_env=False).text
    samples = (one for family in text_string_to_metric_families(text) for one in family.samples)
    return {(one.name, *one.labels.values()): one.value for one in samples}


def test_the_compose_file_has_no_default_secret_and_opens_only_the_proxy():
    environment = COMPOSE["web-1"]["environment"]
    assert all(":?" in environment[name] for name in ("SECRET_KEY", "PGPASSWORD"))
    assert [name for name, service in COMPOSE.items() if "ports" in service] == ["proxy"]
    assert all("healthcheck" in service for service in COMPOSE.values())
    upstreams = COMPOSE["proxy"]["environment"]["UPSTREAMS"].split()
    assert upstreams == [f"{name}:8000" for name in COMPOSE if name.startswith("web")]


def test_compose_keeps_ipv6_addresses_and_publishes_the_port_that_http3_needs(stack):
    assert COMPOSE_FILE["networks"]["default"]["enable_ipv6"] == "${ENABLE_IPV6:-true}"
    assert "h3=" in stack.browser().get("/healthz").headers["Alt-Svc"]
    assert "443:443/udp" in COMPOSE["proxy"]["ports"]


def test_the_deployment_check_is_clean(stack):
    assert "no issues" in stack.sites[0].manage("check", "--deploy", "--fail-level", "WARNING")


def test_a_browser_plays_through_the_proxy_while_each_server_is_replaced(stack):
    browser = stack.browser()
    started = submit(browser, f"/deals/{DEAL}")
    assert "Secure" in started.headers.get_list("Set-Cookie")[-1]
    assert "max-age" in started.headers["Strict-Transport-Security"]
    game, cookie = started.headers["Location"].rpartition("/")[2], browser.cookies["sessionid"]
    headers = {"Cookie": f"sessionid={cookie}", "Origin": stack.url}
    bot = Bot([stack], game, headers, ssl=stack.proxy.trust())
    for site, how in zip(stack.sites, (signal.SIGTERM, signal.SIGKILL), strict=True):
        mark = eventually(lambda: len(bot.events))
        site.stop(how)
        assert [browser.post("/api/v1/players").status_code for _ in range(4)] == [201] * 4
        eventually(lambda mark=mark: len(bot.events) > mark + 9)
        site.start()
    bot.finishing.set()
    eventually(lambda: browser.get(f"/api/v1/deals/{DEAL}/leaderboard").json()["me"])


def test_sign_in_limits_hold_across_processes_and_go_by_the_real_address(stack):
    stack.sites[0].make_admin("referee")
    guesser = stack.browser("127.0.0.2")
    for guess in range(10):
        guesser.headers["X-Forwarded-For"] = f"192.0.2.{guess}"
        # One request at a time, so that the proxy takes the processes in turn.
        if not guess:
            guesser.get("/sign-in")
        form = {"username": "referee", "password": "wrong"}
        guesser.post("/sign-in", data=form, headers={"X-CSRFToken": guesser.cookies["csrftoken"]})
    for site in stack.sites:
        assert len([line for line in log_of(site) if line.get("client") == "127.0.0.2"]) in (5, 6)
    right = {"username": "referee", "password": PASSWORD}
    assert submit(guesser, "/sign-in", **right).status_code == 429
    assert submit(stack.browser("127.0.0.3"), "/sign-in", **right).status_code == 302


def test_the_guest_limit_holds_across_processes(stack):
    club = stack.browser("127.0.0.4")
    assert [club.post("/api/v1/players").status_code for _ in range(602)] == [201] * 600 + [429] * 2


def test_forwarding_headers_count_only_from_the_proxy(stack):
    forged = {"X-Forwarded-For": "192.0.2.77", "X-Forwarded-Proto": "https"}
    direct = stack.browser("127.0.0.5", stack.sites[0].url, **forged)
    assert (direct.get("/").status_code, direct.get("/healthz").status_code) == (301, 200)
    eventually(lambda: "127.0.0.5" in [line.get("client") for line in log_of(stack.sites[0])])
    assert stack.sites[0].output().count("127.0.0.5 acts as a proxy") == 1


def test_metrics_are_on_their_own_port_and_logs_hold_no_secret(stack):
    browser = stack.browser()
    token = browser.post("/api/v1/players").json()["token"]
    program = {"Authorization": f"Bearer {token}"}
    game = browser.post("/api/v1/games", json={"deal": DEAL}, headers=program).json()["id"]
    site = stack.sites[0]
    before = metrics_of(site)
    Client(site, program).join(game).play(WIN[:7])
    expected = {("freecell_sockets",): 1, ("freecell_queue", "unsettled"): 0}
    for name in ("freecell_moves_total", "freecell_acknowledgement_seconds_count"):
        expected[name,] = before[name,] + 7
    eventually(lambda: metrics_of(site).items() >= expected.items())
    assert browser.get("/metrics").status_code == 404

    browser.get("/password/MQ/the-secret-key")
    eventually(lambda: any("/password/<uidb36>/<key>" in site.output() for site in stack.sites))
    logs = "".join(site.output() for site in stack.sites)
    assert not [
        secret for secret in (token, "the-secret-key", PASSWORD, SECRET_KEY) if secret in logs
    ]


def try_to_serve(environment):
    command = [PROGRAM, "serve", "--port", "0"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("has_redis", ["neither", "the first", "the second"])
def test_two_processes_are_refused_unless_both_have_redis(backend, redis, tmp_path, has_redis):
    first, second = (redis.url if has_redis == one else "" for one in ("the first", "the second"))
    with Site(tmp_path, **backend() | {"REDIS_URL": first}) as site:
        assert_unusable(try_to_serve(site.environment | {"REDIS_URL": second}), "REDIS_URL")
        assert site.manage("check")


def test_a_second_process_is_still_refused_after_postgresql_restarts(stoppable_postgresql):
    def is_locked():
        with psycopg.connect(database.url()) as session:
            return session.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchone()

    database, site = stoppable_postgresql
    database.stop()
    database.start()
    eventually(is_locked)
    assert_unusable(try_to_serve(site.environment), "REDIS_URL")


def test_requests_do_not_queue_up_for_a_database_that_is_down(stoppable_postgresql):
    database, site = stoppable_postgresql
    database.stop()
    with ThreadPoolExecutor(12) as threads:
        answers = list(threads.map(lambda _: site.visitor().get("/daily"), range(12)))
    assert [answer.json()["code"] for answer in answers] == ["unavailable"] * 12
    assert site.output().count("The database failed a request") <= 6
    database.start()
    eventually(lambda: site.visitor().get("/daily").is_success)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"WEB_CONCURRENCY": "4"}, "arena.E001"),
        ({"FREECELL_URL": "https://cards.example"}, "arena.E002"),
        ({"FREECELL_URL": "cards.example"}, "FREECELL_URL"),
        ({"FREECELL_URL": "http://cards.example/"}, "no slash"),
        ({"FREECELL_TRUSTED_PROXIES": "proxy"}, "FREECELL_TRUSTED_PROXIES"),
        ({"EMAIL_URL": "smtp://mail"}, "FREECELL_URL"),
        ({"EMAIL_URL": "mail:25", "FREECELL_URL": "http://cards.example"}, "EMAIL_URL"),
    ],
    ids=range(7),
)
def test_a_configuration_that_would_only_partly_work_is_refused(tmp_path, settings, cause):
    assert_unusable(try_to_serve(Site(tmp_path, **settings).environment), cause)


def test_sockets_per_address_are_limited_and_a_huge_body_is_not_buffered(tmp_path):
    with Site(tmp_path, FREECELL_MAX_SOCKETS_PER_IP="3") as site:
        visitor = site.visitor()
        sockets = [visitor.connect("/boards") for _ in range(4)]
        assert [socket.receive()["type"] for socket in sockets] == ["boards_changed"] * 3 + [
            "refused"
        ]
        with pytest.raises(ConnectionClosed, match="4429"):
            sockets[3].receive()
        sockets[0].close()
        eventually(lambda: visitor.connect("/boards").receive()["type"] == "boards_changed")

        server = psutil.Process(site.process.pid)
        before = server.memory_info().rss
        assert visitor.request("POST", "/api/v1/players", content=b" " * 10**8).status_code == 413
        assert server.memory_info().rss - before < 30 * 2**20


def test_systemd_accepts_the_unit(tmp_path):
    unit = (ROOT / "config/deploy/freecell-arena.service").read_text()
    # It also checks that the program is there.
    installed = unit.replace("/opt/freecell-arena/bin/freecell-arena", PROGRAM)
    (path := tmp_path / "freecell-arena.service").write_text(installed)
    done = subprocess.run([require("systemd-analyze"), "verify", path], capture_output=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, b"")
