"""Whoever holds a read-only token learns nothing secret, and nothing that would let them write.

Every route of the API and every socket is asked, so a new one is covered without being listed.
"""

import json
import re
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from channels.testing import WebsocketCommunicator
from django.test import Client

from config.server.application import Arena
from frontend import features
from games.clubs.models import Club
from games.daily.days import today
from games.players.tokens import issue_token
from games.races import rooms
from leaderboards.moderation.models import Action
from leaderboards.moderation.reports import appeal, report_game
from tests.support.api import Api, refusal
from tests.support.cases import WIN
from tests.support.challenges import new_challenge
from tests.support.clubs import club_of
from tests.support.knockouts import new_knockout
from tests.support.leagues import new_league
from tests.support.puzzles import stored_puzzle
from tests.support.races import room_with
from tests.support.stored import account, finish, moderator, practice, rule, solo
from tests.support.tournaments import new_set

LATER_DEAL = 7_654_321_098
TIMEOUT_S = 20
# These speak only when they are asked, or when something happens.
SILENT_SOCKETS = {"analysis", "boards", "races/<race_id>/game"}


@pytest.fixture
def world(committed_db, bob):
    owner = account("Owner")
    owner.change(email="owner@example.org")
    owner.browsers.create(browser="aBrowsersOwnId00")
    club = club_of(owner, bob, private=True)
    Club.objects.update(webhook="https://chat.example/hooks/key")
    cup = new_set(owner, deals=[LATER_DEAL], club=club)
    game = solo(owner, WIN)
    report_game(other := finish(practice(bob), WIN), owner, "Words of a report")
    appeal(rule(Action.STRIKE, game, moderator(), "Words of a ruling").id, owner, "Words of appeal")
    token = issue_token(owner, "Overlay", read_only=True)
    secrets = [club.invite, "chat.example", owner.email, owner.password, "aBrowsersOwnId00"]
    # Anyone who knows the id of an unlisted room can join it.
    secrets += [rooms.make_room(owner).id, str(LATER_DEAL), "Words of", owner.tokens.get().digest]
    secrets += [new_challenge(owner, deals=[LATER_DEAL + 1]).id]
    values = {
        "challenge_id": new_challenge(owner, bob, [LATER_DEAL + 2]).id,
        "club_id": club.id,
        "league_id": new_league(owner, club, deal=LATER_DEAL + 3).id,
        "knockout_id": new_knockout(club, [owner, bob]).id,
        "number": 1,
        "tournament_id": cup.id,
        "race_id": room_with(bob, club=club, listed=True),
        "game_id": game.id,
        "other_id": other.id,
        "puzzle_id": stored_puzzle().id,
        "player_id": owner.id,
        "date": today(),
        "month": f"{today():%Y-%m}",
        "deal": 1,
        "page": "leaderboards/solo",
    }
    return SimpleNamespace(owner=owner, bearer=f"Bearer {token}", secrets=secrets, values=values)


def leaks(world, text):
    return [secret for secret in world.secrets if secret in text]


def test_no_route_shows_a_secret(world):
    overlay = Client(headers={"Authorization": world.bearer})
    paths = overlay.get("/api/v1/openapi.json").json()["paths"]
    found, refused = {}, set()
    for path in (path for path in paths if "get" in paths[path]):
        query = {"name": "Owner"} if path.endswith("/players") else {}
        answer = overlay.get(path.format_map(world.values), query)
        if shown := leaks(world, answer.getvalue().decode()):
            found[path] = shown
        if answer.status_code != 200:
            refused.add(path.removeprefix("/api/v1"))
    assert found == {}
    # No token gets today's solution, or the paces or the archive of what has not ended.
    archives = {"/daily/{date}/archive", "/tournaments/{tournament_id}/archive"}
    secret = {"/me/data", "/clubs/{club_id}/roster"}
    assert refused - archives - secret == {"/daily/{date}/solution", "/races/{race_id}/paces"}
    assert secret <= refused
    assert refusal(overlay.get("/api/v1/me/data")) == (403, "read_only")


def test_no_page_takes_a_token(world):
    overlay, club = Client(headers={"Authorization": world.bearer}), world.values["club_id"]
    for path in ("/account", "/inbox", f"/clubs/{club}", f"/clubs/{club}/settings"):
        assert leaks(world, overlay.get(path).text) == []


def test_a_full_token_still_shows_them(world):
    api = Api(world.owner)
    club = api.get(f"/clubs/{world.values['club_id']}").text
    data = api.get("/me/data").getvalue().decode()
    assert leaks(world, club) == world.secrets[:2]
    assert world.owner.email in data


async def test_no_socket_shows_a_secret(world):
    modules, arena = features.modules_named("sockets"), Arena()
    headers, found = [(b"authorization", world.bearer.encode())], {}
    try:
        for route in (route for module in modules for route in module.routes(Mock())):
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda name: world.values[name[1]], route.path)
            socket = WebsocketCommunicator(arena, f"/ws/v1/{path}", headers)
            await socket.connect(TIMEOUT_S)
            frames = found[route.path] = []
            if route.path not in SILENT_SOCKETS:
                frames.append(await socket.receive_output(TIMEOUT_S))
            while not await socket.receive_nothing():
                frames.append(await socket.receive_output())
            await socket.disconnect(timeout=TIMEOUT_S)
    finally:
        await arena.stop()
    assert leaks(world, json.dumps(found)) == []
    assert "Owner" in json.dumps(found["tournaments/<tournament_id>"])
