"""A members-only site shows nothing to a visitor or a guest."""

import re
from itertools import product
from unittest.mock import Mock

import pytest
from channels.testing import WebsocketCommunicator
from django.test import Client

from frontend import features
from frontend.routes.sockets import Sockets
from games.play.live_game_cache import LiveGameCache
from games.players.models import Player
from games.store.writer import Writer
from tests.support.accounts import browser_of, sign_in, who
from tests.support.api import Api, refusal
from tests.support.clubs import club_of
from tests.support.routes import addresses
from tests.support.site import PASSWORD
from tests.support.stored import account, bearer, guest, solo

OPEN = {"/healthz", "/favicon.ico", "/language", "/translations/<language>.js", "/admin/login/"}
OPEN |= {"/sign-in", "/sign-in/code", "/sign-in/passkey", "/sign-in/sso", "/sign-in/sso/callback"}
OPEN |= {"/password", "/password/<uidb36>/<key>", "/invitations/<code>"}
OPEN |= {"/terms", "/privacy", "/logo-<size>.png", "/colours.css"}
# These two ask for a key in their address instead.
OPEN |= {"/stop-mail/<code>", "/clubs/<club_id>/calendar.ics"}


def filled(pattern):
    return re.sub(r"<[\w:]+>", "1", pattern)


@pytest.fixture
def close(settings):
    return lambda: setattr(settings, "FREECELL_MEMBERS_ONLY", True)


def test_every_address_but_those_for_signing_in_turns_outsiders_away(ann, close):
    outsiders = [Client(), browser_of(ann), Client(headers=bearer(ann))]
    close()

    def turned_away(client, path):
        read, sent = client.get(path), client.post(path)
        if path.startswith("/api/"):
            return refusal(read) == refusal(sent) == (401, "unauthorized")
        to_sign_in = read.get("Location", "").startswith("/sign-in?next=")
        return to_sign_in and "is for members" in sent.text

    patterns = {one for one in addresses() if not re.search(r"[(^]", one)}
    for client in outsiders:
        assert {one for one in patterns if not turned_away(client, filled(one))} == OPEN
    assert Player.objects.count() == 1


def test_a_member_gets_in_by_cookie_or_token_but_makes_no_guest(db, close):
    member = account()
    close()
    assert (browser_of(member).get("/").status_code, Api(member).get("/daily").status_code) == (
        200,
        200,
    )
    assert refusal(Api(member).post("/players")) == (403, "needs_account")


def test_a_guest_from_before_signs_in_and_keeps_their_games(ann, close):
    game, member, client = solo(ann), account("Cy"), browser_of(ann)
    close()
    client.get("/leaderboards", follow=True)
    assert (sign_in(client, "Cy").url, member.games.get()) == ("/leaderboards", game)


@pytest.mark.parametrize(
    ("by_staff", "issuer", "gets_in"),
    [(False, "", True), (False, "https://id.example", False), (True, "https://id.example", True)],
)
def test_an_invitation_makes_an_account_but_only_staff_can_go_round_single_sign_on(
    client, mod, close, settings, by_staff, issuer, gets_in
):
    club = club_of(organiser := mod if by_staff else account())
    link = club.invitations.create(email="cy@example.org", made_by=organiser).get_absolute_url()
    close()
    settings.FREECELL_OIDC_ISSUER = issuer
    assert client.get(f"/clubs/{club.id}", {"invite": club.invite}).status_code == 302
    assert client.post(link, {"name": "Cy", "password": ""}).status_code in (400, 403)
    client.post(link, {"name": "Cy", "password": PASSWORD})
    assert (who(client).is_authenticated, club.memberships.count()) == (gets_in, 1 + gets_in)


@pytest.fixture
def outsiders(committed_db, close):
    token = bearer(guest())["Authorization"]
    close()
    return [[], [(b"authorization", token.encode())]]


async def test_every_socket_turns_outsiders_away(outsiders):
    application, codes = Sockets(LiveGameCache(Writer())).application, set()
    routes = [one for module in features.modules_named("sockets") for one in module.routes(Mock())]
    for route, headers in product(routes, outsiders):
        socket = WebsocketCommunicator(application, f"/ws/v1/{filled(route.path)}", headers)
        await socket.connect(10)
        codes.add((await socket.receive_json_from(10))["code"])
        codes.add((await socket.receive_output(10))["code"])
        await socket.disconnect()
    assert codes == {"unauthorized", 4401}
