"""What authors of programs use: declared bots, read-only tokens, CORS, and finding a player."""

import re
from collections import defaultdict
from urllib.parse import quote

import pytest
from django.test import Client

from games.daily.attempts import start_attempt
from games.players.models import Player
from games.races.models import Racer
from leaderboards.moderation.effects import held_among
from leaderboards.results.game_results import CHECK_WIN
from tests.support.api import Api, refusal, text_of
from tests.support.cases import WIN
from tests.support.jobs import waiting_keys
from tests.support.stored import daily, finish, guest, practice

ELSEWHERE = {"Origin": "https://overlay.example"}


@pytest.fixture
def bot(db):
    made = Api().post("/players", {"name": "Deep", "bot": True}).json()
    assert (made["name"], made["bot"]) == ("Deep", True)
    return Player.objects.get(id=made["id"])


def with_token(token):
    api = Api()
    api.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})
    return api


def read_only(player):
    return with_token(Api(player).post("/me/tokens", {"label": "Overlay"}).json()["token"])


def test_a_player_is_a_person_unless_declared(db):
    assert Api().post("/players").json()["bot"] is False
    assert refusal(Api().post("/players", {"bot": "yes"})) == (400, "malformed")


def test_a_bot_is_marked_wherever_its_name_appears(client, bot):
    game = finish(practice(bot), WIN)
    for path in [
        "/players/Deep",
        *(f"/games/{game.id}{part}" for part in ("", "/report")),
        f"/deals/{game.deal}/leaderboard?bots=true",
        f"/api/v1/deals/{game.deal}/leaderboard?bots=true&format=csv",
    ]:
        page = re.sub(r"<script.*?</script>|/players/Deep", "", text_of(client.get(path)))
        assert page.count("Deep") == page.count("BOT Deep") > 0, path
    marked = {"id": bot.id, "name": "Deep", "bot": True}
    assert Api().get(f"/games/{game.id}").json()["player"] == marked
    assert Api().get(f"/players/{bot.id}").json().items() >= marked.items()


def test_a_bot_is_neither_held_nor_checked_nor_a_ghost(bot, ann, bob, settings):
    settings.FREECELL_REVIEW_PACE = 8
    bots, anns = daily(bot, WIN, 10), daily(ann, WIN, 10)
    assert held_among([bots.id, anns.id]) == {anns.id}
    assert waiting_keys(CHECK_WIN) == [anns.id]
    for game in (start_attempt(bob, autoplay=True)[0], practice(ann)):
        assert Api(game.player).get(f"/games/{game.id}/ghosts").json() == []


def test_a_read_only_token_reads_as_its_player_and_is_refused_on_every_write(ann):
    api, game = read_only(ann), daily(ann)
    assert api.get(f"/games/{game.id}/log").status_code == 200
    paths = api.get("/openapi.json").json()["paths"]
    writes = [path.removeprefix("/api/v1") for path in paths if paths[path].keys() - {"get"}]
    # Anyone may make a new player, with no token at all.
    writes.remove("/players")
    # It is a POST only because a board does not fit a URL well.
    writes.remove("/analysis")
    assert len(writes) > 20
    for path in writes:
        response = api.post(path.format_map(defaultdict(lambda: game.id, number=1)))
        assert refusal(response) == (403, "read_only"), path


def test_a_read_only_token_does_not_keep_its_player_present_in_a_race(ann, later):
    race_id = Api(ann).post("/races", {"daily": True}).json()["id"]
    seen_at = Racer.objects.get().seen_at
    later(60)
    assert read_only(ann).get(f"/races/{race_id}").status_code == 200
    assert Racer.objects.get().seen_at == seen_at
    Api(ann).get(f"/races/{race_id}")
    assert Racer.objects.get().seen_at > seen_at


def test_the_account_page_makes_a_read_only_token(client, ann):
    client.force_login(ann)
    client.post("/account", {"form": "token", "label": "Overlay", "read_only": "on"})
    page = client.get("/account")
    assert "· read-only" in page.text
    assert refusal(with_token(page.context["new_token"]).post("/games")) == (403, "read_only")


@pytest.mark.parametrize("path", ["/api/v1/variants", "/api/v1/games/unknown", "/api/v1/me/data"])
def test_another_site_may_read_the_api_but_not_with_cookies(client, db, path):
    asking = {"Access-Control-Request-Method": "GET"}
    preflight = client.options(path, headers=ELSEWHERE | asking)
    assert preflight.status_code == 204
    assert "Authorization" in preflight["Access-Control-Allow-Headers"]
    for response in (preflight, client.get(path, headers=ELSEWHERE)):
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response


def test_another_site_may_neither_write_nor_read_pages(client, db):
    asking = {"Access-Control-Request-Method": "POST"}
    for response in (
        client.options("/api/v1/games", headers=ELSEWHERE | asking),
        client.post("/api/v1/players", "", "application/json", headers=ELSEWHERE),
        client.get("/account", headers=ELSEWHERE),
    ):
        assert "Access-Control-Allow-Origin" not in response


@pytest.mark.parametrize("name", ["Zoë Å", "a/b?c&d", "100%"])
def test_a_player_is_found_by_name(db, name):
    player = guest(name)
    by_id = Api().get(f"/players/{player.id}").json()
    assert Api().get(f"/players?name={quote(name.upper(), safe='')}").json() == by_id
    assert refusal(Api().get("/players?name=Nobody")) == (404, "not_found")
    assert refusal(Api().get("/players")) == (400, "malformed")
