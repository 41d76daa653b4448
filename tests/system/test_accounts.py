"""What needs a real server: sockets that close, and mail that is sent."""

import re
from email import message_from_bytes, policy

import httpx
import pytest
from aiosmtpd.controller import Controller
from websockets.exceptions import ConnectionClosed

from games.players import rate_limits
from tests.support.cases import DEAL, WIN
from tests.support.programs import free_port
from tests.support.site import PASSWORD, Client, Site, commands


def closing_of(socket):
    refusal = socket.until(lambda frame: frame["type"] == "refused")
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    return refusal["code"], closed.value.rcvd.code


def submit(jar, path, **fields):
    jar.get(path)
    return jar.post(path, data=fields, headers={"X-CSRFToken": jar.cookies["csrftoken"]})


@pytest.fixture
def jar():
    with httpx.Client(verify=False, trust_env=False, follow_redirects=True, timeout=30) as client:
        yield client


def test_a_suspension_closes_the_players_sockets_on_every_process(backend, redis, tmp_path, jar):
    settings = backend() | {"REDIS_URL": redis.url}
    with Site(tmp_path, **settings) as one, Site(tmp_path, **settings) as two:
        player, bystander = one.guest(), one.guest()
        game, other_game = player.practise(DEAL), bystander.practise(DEAL)
        sockets = [player.join(game), player.on(two).join(game), player.on(two).connect("/daily")]
        unharmed = bystander.join(other_game)
        one.make_admin("referee")
        submit(jar, f"{one.url}/sign-in", username="referee", password=PASSWORD)
        ruling = {"action": "suspend", "_selected_action": player.id, "reason": "Abuse"}
        submit(jar, f"{one.url}/admin/players/player/", **ruling)

        sockets.append(player.connect(f"/games/{game}"))
        assert {closing_of(socket) for socket in sockets} == {("suspended", 4403)}
        assert player.post("/games").json()["code"] == "suspended"
        assert unharmed.ask(commands(WIN)[0])["type"] == "events"


def test_a_revoked_tokens_socket_closes_and_the_browsers_stays(site):
    browser = site.browser()
    game = browser.practise(DEAL)
    made = browser.request("POST", "/account", data={"form": "token", "label": "bot"})
    cookies = f"{browser.headers['Cookie']}; new_token={made.cookies['new_token']}"
    page = Client(site, {"Cookie": cookies}).request("GET", "/account").text
    secret, digest = (
        re.search(at, page)[1] for at in ('token">([^<]+)</code', 'digest" value="(\\w+)')
    )
    program = Client(site, {"Authorization": f"Bearer {secret}"}).join(game)
    own = browser.join(game)
    browser.request("POST", "/account", data={"form": "revoke", "digest": digest})
    assert closing_of(program) == ("unauthorized", 4401)
    assert own.ask(commands(WIN)[0])["type"] == "events"


def test_a_password_changed_in_the_admin_closes_a_tokens_socket(site, jar):
    site.make_admin("forgetful")
    submit(jar, f"{site.url}/sign-in", username="forgetful", password=PASSWORD)
    page = submit(jar, f"{site.url}/account", form="token", label="bot").text
    secret = re.search('token">([^<]+)</code', page)[1]
    socket = Client(site, {"Authorization": f"Bearer {secret}"}).connect("/daily")
    socket.receive()
    new = dict.fromkeys(["new_password1", "new_password2"], "queen of spades")
    submit(jar, f"{site.url}/admin/password_change/", old_password=PASSWORD, **new)
    assert closing_of(socket) == ("unauthorized", 4401)


def test_a_limit_that_other_processes_used_up_says_how_long_to_wait(redis, settings):
    settings.REDIS_URL = redis.url
    for _ in range(10):
        rate_limits.DOWNLOADS.spend("a busy player")
    rate_limits.counts.reset()
    with pytest.raises(rate_limits.RateLimited) as refusal:
        rate_limits.DOWNLOADS.check("a busy player")
    assert 3500 < refusal.value.retry_after_s <= 3601


@pytest.fixture(scope="module")
def site_with_two_admins(sqlite_site):
    for name in ("referee", "another"):
        sqlite_site.make_admin(name)
    return sqlite_site


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/account", {"form": "sign_out"}),
        ("/admin/logout/", {}),
        ("/sign-in", {"username": "another", "password": PASSWORD}),
    ],
    ids=["by signing out", "in the admin", "by signing in as another"],
)
def test_a_session_that_ends_has_its_sockets_closed(path, fields, jar, site_with_two_admins):
    site = site_with_two_admins
    submit(jar, f"{site.url}/sign-in", username="referee", password=PASSWORD)
    headers = {"Cookie": f"sessionid={jar.cookies['sessionid']}", "Origin": site.url}
    socket = Client(site, headers).connect("/daily")
    socket.receive()
    submit(jar, site.url + path, **fields)
    assert closing_of(socket) == ("unauthorized", 4401)


def test_a_forgotten_password_is_reset_by_a_mail_that_links_to_the_sites_own_address(tmp_path, jar):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    mail_server = Controller(inbox := Inbox(), "127.0.0.1", free_port())
    mail_server.start()
    settings = {
        "EMAIL_URL": f"smtp://127.0.0.1:{mail_server.port}",
        "FREECELL_URL": "http://cards.example",
    }
    try:
        with Site(tmp_path, **settings) as site:
            jar.base_url = site.url
            submit(
                jar,
                "/account",
                form="sign_up",
                name="Å <b>",
                password=PASSWORD,
                email="a@example.org",
            )
            link = re.search(r"http://cards.example(/\S+)", inbox.pop().get_content())[1]
            assert "is confirmed" in jar.get(link).text
            jar.cookies.clear()
            answers = [
                submit(jar, "/password", email=to).text for to in ("b@example.org", "A@example.org")
            ]
            assert answers[0] == answers[1]
            [mail] = inbox
            assert (mail["To"], '"Å <b>"' in mail.get_content()) == ("a@example.org", True)
            form = jar.get(re.search(r"http://cards.example(/\S+)", mail.get_content())[1]).url.path
            submit(jar, form, password1="queen of spades", password2="queen of spades")
            assert (
                submit(jar, "/sign-in", username="å <B>", password="queen of spades").url.path
                == "/"
            )
    finally:
        mail_server.stop()


def test_signing_in_works_and_is_limited_while_redis_is_down(tmp_path, jar):
    with Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}") as site:
        site.make_admin("referee")
        jar.base_url = site.url
        assert submit(jar, "/sign-in", username="referee", password=PASSWORD).url.path == "/"
        tries = [submit(jar, "/sign-in", username="nobody", password="x") for _ in range(11)]
        assert [one.status_code for one in tries] == [403] * 10 + [429]
