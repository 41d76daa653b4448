"""What the server gives an installed app. `tests/browser/test_app.py` tries it in a browser."""

import json
from io import BytesIO

from django.db import OperationalError
from PIL import Image

from frontend.http.errors import SITE_IS_UP
from frontend.table import views as table
from tests.support.cases import WIN
from tests.support.site import PASSWORD
from tests.support.stored import account, finish, play, practice, solo


def worker_facts(client):
    first_line = client.get("/service-worker.js").text.partition("\n")[0]
    return json.loads(first_line.removeprefix("self.release = ").removesuffix(";"))


def test_the_manifests_icons_and_shortcuts_exist(client, db):
    assert 'rel="manifest" href="/manifest.webmanifest"' in client.get("/").text
    manifest = client.get("/manifest.webmanifest").json()
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(client.get(icon["src"]).content))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert {client.get(each["url"]).status_code for each in manifest["shortcuts"]} == {200}


def test_all_that_the_worker_stores_exists_names_its_release_and_needs_no_database(
    client, settings
):
    facts = worker_facts(client)
    for url in [*facts["pages"].values(), *facts["files"]]:
        assert client.get(url).status_code == 200, url
        assert url.startswith(settings.STATIC_URL) or url.endswith(f"release={facts['name']}")
    assert f"{settings.STATIC_URL}js/net/background-sender.js" in facts["files"]
    assert f"{settings.STATIC_URL}css/admin.css" not in facts["files"]


def test_a_process_of_another_release_gives_a_worker_nothing(client, db):
    name = client.get("/release").text
    for path in ("/offline", "/service-worker.js"):
        assert client.get(path, {"release": name}).status_code == 200
        assert client.get(path, {"release": "other"}).status_code == 404
    assert client.get("/offline", {"language": "xx"}).status_code == 404


def test_the_offline_page_is_the_same_for_everyone(client, db):
    for_a_visitor = client.get("/offline")
    client.force_login(account("Ann"))
    for_ann = client.get("/offline")
    assert for_ann.content == for_a_visitor.content
    assert not for_ann.cookies
    assert "csrfmiddlewaretoken" not in for_ann.text


def test_the_player_cookie_follows_the_session(client, db):
    assert "player" not in client.get("/").cookies
    fields = {"form": "sign_up", "name": "Ann", "password": PASSWORD}
    cookies = client.post("/account", fields).cookies
    assert cookies["player"].value == client.get("/api/v1/me").json()["id"]
    assert cookies["player"]["max-age"] == cookies["sessionid"]["max-age"]
    assert "player" not in client.get("/").cookies
    assert client.post("/account", {"form": "sign_out"}).cookies["player"]["max-age"] == 0


def test_the_player_cookie_signs_nobody_in_and_is_corrected(client, ann, bob):
    client.cookies["player"] = ann.id
    assert client.get("/").cookies["player"]["max-age"] == 0
    client.force_login(bob)
    client.cookies["player"] = ann.id
    cookie = client.get("/").cookies["player"]
    assert (cookie.value, cookie["max-age"]) == (bob.id, 365 * 86_400)


def test_a_database_outage_gets_the_offline_page_but_a_damaged_log_its_own_message(
    client, ann, tamper, monkeypatch
):
    game = solo(ann, WIN)
    tamper(game, 1, WIN[0].card, "KS")
    damaged = client.get(f"/games/{game.id}")
    assert (damaged.status_code, SITE_IS_UP in damaged) == (503, True)

    def fail(*_):
        raise OperationalError

    monkeypatch.setattr(table, "find_game", fail)
    outage = client.get(f"/games/{game.id}")
    assert (outage.status_code, SITE_IS_UP in outage) == (503, False)


def test_a_browser_learns_which_of_its_own_players_games_are_running(client, ann, bob):
    games = [practice(ann), finish(practice(ann), WIN), practice(bob)]
    play(games[0], WIN[:2])
    asked = {"id": [game.id for game in games]}
    assert client.get("/running-games", asked).json() == {}
    client.force_login(ann)
    assert client.get("/running-games", asked).json() == {games[0].id: 2}
