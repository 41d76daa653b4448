import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import pytest
from django.db import OperationalError
from ninja.openapi.schema import OpenAPISchema

from frontend.routes import api as routes
from games import log, rules
from games.daily.days import today
from games.players.models import Player
from games.store.models import Event, Game
from leaderboards.moderation.models import Report
from tests.support.api import Api, refusal
from tests.support.cases import DEAL, WIN
from tests.support.routes import addresses
from tests.support.stored import finish, guest, known_daily, play, practice


def test_a_guest_needs_no_form_and_can_play_at_once(db):
    made = Api().post("/players")
    assert (made.status_code, set(made.json())) == (201, {"id", "name", "bot", "token"})
    assert not made.cookies
    token = {"Authorization": f"Bearer {made.json()['token']}"}
    game = Api().post("/games", headers=token).json()
    assert game["player"] == {"id": made.json()["id"], "name": made.json()["name"], "bot": False}
    assert (game["kind"], game["deal"], game["autoplay"]) == ("solo", None, True)
    assert sum(map(len, game["board"]["columns"])) == 52


def test_a_taken_name_is_refused(ann):
    assert refusal(Api().post("/players", {"name": "ANN"})) == (409, "name_taken")


def test_a_practice_game_and_its_log(ann, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, tzinfo=UTC), tick=False)
    started = Api(ann).post("/games", {"deal": 1, "autoplay": False})
    assert started.status_code == 201
    game = play(Game.objects.get(), [rules.Move("6S", "a")])
    time_machine.shift(5)
    columns = [list(column) for column in rules.deal(1).columns]
    columns[0].pop()
    assert Api().get(f"/games/{game.id}").json() == {
        "id": game.id,
        "player": {"id": ann.id, "name": "Ann", "bot": False},
        "kind": "practice",
        "variant": "freecell",
        "strict": False,
        "difficulty": None,
        "status": "playing",
        "seq": 1,
        "elapsed_ms": 5000,
        "moves": 1,
        "cards_home": 0,
        "score": 0,
        "autoplay": False,
        "best_home": 0,
        "deadline_ms": None,
        "deal": 1,
        "board": {
            "columns": columns,
            "cells": ["6S", None, None, None],
            "home": {"C": 0, "D": 0, "H": 0, "S": 0},
        },
    }
    exported = Api().get(f"/games/{game.id}/log").json()
    assert exported["result"] == {"status": "playing", "time_ms": 1000, "moves": 1, "score": 0}
    assert log.verify(exported).seq == 1


def test_a_ranked_deal_number_comes_at_the_end_and_gives_the_same_board_again(ann):
    solo = Api(ann).post("/games").json()
    assert refusal(Api(ann).get(f"/games/{solo['id']}/log")) == (403, "sealed")
    Api(ann).post("/games")
    number = Api().get(f"/games/{solo['id']}").json()["deal"]
    assert Api(ann).post("/games", {"deal": number}).json()["board"] == solo["board"]


def test_the_daily_and_its_leaderboards(ann, bob, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False)
    known_daily()
    first, again = Api(ann).post("/daily/attempt"), Api(ann).post("/daily/attempt")
    assert (first.status_code, again.status_code, first.json()) == (201, 200, again.json())
    anns = finish(Game.objects.get(), WIN)
    bobs = Api(bob).attempt()
    assert Api(bob).get("/daily").json() == {
        "date": "2027-03-01",
        "closes_at": "2027-03-02T00:00:00Z",
        "playing": 1,
        "finished": 1,
        "my_game": bobs.id,
        "my_earlier_game": None,
        "par": None,
        "par_proved": False,
        "difficulty": None,
    }
    finish(bobs, [log.Resign()])
    exported = Api(ann).get(f"/games/{anns.id}/log").json()
    entry = {
        "rank": 1,
        "percentile": None,
        "figure": len(WIN) * 1000,
        "games": 1,
        "player": {"id": ann.id, "name": "Ann", "bot": False},
        "game": anns.id,
        "won": True,
        "hash": exported["events"][-1]["hash"],
    } | {stat: exported["result"][stat] for stat in ("time_ms", "moves", "score")}
    url = "/daily/2027-03-01/leaderboard"
    assert Api(bob).get(url).json() == {"total": 1, "offset": 0, "entries": [entry], "me": None}
    by_score = Api(bob).get(f"{url}?by=score&limit=1").json()
    entry |= {"percentile": 100, "figure": entry["score"]}
    assert (by_score["total"], by_score["entries"], by_score["me"]["rank"]) == (2, [entry], 2)
    assert Api().get(f"{url}?by=score&offset=1").json()["entries"] == [by_score["me"]]
    assert Api().get("/daily/2027-02-28/leaderboard").json()["entries"] == []
    assert refusal(Api().get("/daily/2027-03-02/leaderboard")) == (404, "not_found")


def test_an_attempt_started_at_23_59_and_won_at_00_02_counts_for_its_day(ann, client, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 23, 59, tzinfo=UTC), tick=False)
    known_daily()
    game = play(Api(ann).attempt(), WIN[:-1])
    time_machine.shift(timedelta(minutes=2))
    daily = Api(ann).get("/daily").json()
    assert (daily["date"], daily["my_game"], daily["my_earlier_game"]) == (
        "2027-03-02",
        None,
        game.id,
    )
    client.force_login(ann)
    assert all(f"/games/{game.id}" in client.get(page).text for page in ("/", "/daily"))

    finish(game, WIN[-1:], ms_each=180_000 - 1000 * (len(WIN) - 1))
    assert Api(ann).get("/daily/2027-03-01/leaderboard").json()["me"]["time_ms"] == 180_000
    assert Api(ann).get("/daily/2027-03-02/leaderboard").json()["total"] == 0
    assert Api(ann).get("/daily").json()["my_earlier_game"] is None


def test_the_leaderboard_of_a_sealed_deal_looks_like_that_of_an_unplayed_deal(ann, bob):
    known_daily()
    finish(Api(ann).attempt(), WIN)
    finish(practice(ann), WIN)
    assert Api(ann).get(f"/deals/{DEAL}/leaderboard").json()["total"] == 1
    sealed, unplayed = (Api(bob).get(f"/deals/{deal}/leaderboard") for deal in (DEAL, 1))
    assert (sealed.status_code, sealed.content) == (200, unplayed.content)
    assert refusal(Api(bob).post("/games", {"deal": DEAL})) == (403, "sealed")


def test_reporting_a_game_again_replaces_the_reason(ann, bob):
    path = f"/games/{practice(ann).id}/reports"
    for reason in ("Too fast", "Far too fast"):
        assert Api(bob).post(path, {"reason": reason}).status_code == 201
    assert refusal(Api(bob).post(path, {"reason": "\0"})) == (400, "malformed")
    assert Report.objects.get().reason == "Far too fast"


def test_a_cookie_needs_the_csrf_token_to_write_but_not_to_read(ann):
    browser = Api()
    browser.client.force_login(ann)
    assert refusal(browser.post("/daily/attempt")) == (403, "csrf")
    browser.client.get("/solo")
    token = {"X-CSRFToken": browser.client.cookies["csrftoken"].value}
    game_id = browser.post("/daily/attempt", headers=token).json()["id"]
    assert browser.get("/daily").json()["my_game"] == game_id


@pytest.mark.parametrize("authorization", [None, "", "Bearer", "Bearer nope", "Basic é"])
def test_writing_needs_a_known_token(db, authorization):
    headers = {} if authorization is None else {"Authorization": authorization}
    assert refusal(Api().post("/games", headers=headers)) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/games", "{", "line 1, column 2"),
        ("/games", "[]", "Expected a JSON object"),
        ("/games", "null", "Expected a JSON object"),
        ("/games", b"\xff\xfe\xfd", "Not JSON"),
        ("/games", "[" * 250_000, "nested too deeply"),
        ("/games", '{"deal": ' + "9" * 5000 + "}", "too many digits"),
        *[("/games", {"deal": deal}, "deal") for deal in (0, 2**33, 10**40, "1", 1.5, True, [1])],
        ("/games", {"autoplay": "no"}, "autoplay"),
        ("/daily/attempt", {"autoplay": None}, "autoplay"),
        ("/players", {"name": 5}, "name"),
        ("/players", {"name": ""}, "1 to 32"),
        ("/players", {"name": "a\0"}, "U+0000"),
        ("/players", '{"name": "a\\ud800"}', "name"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_body_is_refused_with_its_cause_and_stores_nothing(ann, path, body, cause):
    response = Api(ann).post(path, body)
    assert refusal(response) == (400, "malformed")
    assert cause in response.json()["message"]
    assert (Player.objects.count(), Game.objects.count(), Event.objects.count()) == (1, 0, 0)


def test_every_post_refuses_unknown_fields_by_name_and_changes_nothing(ann):
    api = Api(ann)
    game, race = api.post("/games").json()["id"], api.post("/races").json()["id"]
    ids = defaultdict(lambda: "unknown", game_id=game, race_id=race, number=1)
    paths = api.get("/openapi.json").json()["paths"]
    posts = [path.removeprefix("/api/v1") for path in paths if "post" in paths[path]]
    assert len(posts) >= 10
    for path in posts:
        response = api.post(path.format_map(ids), {"dael": 1, "x": None})
        assert refusal(response) == (400, "malformed"), path
        assert "'dael', 'x'" in response.json()["message"], path
    assert (Player.objects.count(), Game.objects.count(), Event.objects.count()) == (1, 1, 1)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/games/nope", 404),
        ("/games/" + "x" * 500 + "/log", 404),
        ("/games/a%00b", 400),
        ("/games/%ff", 404),
        ("/nothing", 404),
        ("/games", 405),
        ("/deals/0/leaderboard", 400),
        ("/deals/" + "9" * 5000 + "/leaderboard", 400),
        ("/deals/1/leaderboard?by=luck", 400),
        ("/deals/1/leaderboard?limit=0", 400),
        ("/deals/1/leaderboard?limit=1001", 400),
        ("/deals/1/leaderboard?offset=-1", 400),
        ("/deals/1/leaderboard?offset=" + "9" * 30, 400),
        ("/deals/1/leaderboard?" + "a=1&" * 2000, 400),
        ("/daily/2026-02-30/leaderboard", 400),
        ("/daily/today/leaderboard", 400),
        ("/daily/9999-12-31/leaderboard", 404),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_url_is_refused_in_json(db, path, expected):
    assert refusal(Api().get(path))[0] == expected


def test_a_body_over_the_limit_is_refused(db):
    assert refusal(Api().post("/players", {"name": "x" * 256 * 1024})) == (413, "too_large")


def test_a_failing_database_is_a_503(client, db, monkeypatch):
    assert client.get("/healthz").status_code == 200

    def fail(*_):
        raise OperationalError("gone")

    with monkeypatch.context() as outage:
        outage.setattr("django.db.backends.utils.CursorWrapper._execute", fail)
        assert refusal(Api().get(f"/daily/{today()}/leaderboard")) == (503, "unavailable")
        assert refusal(client.get("/healthz")) == (503, "unavailable")
        assert client.get("/").status_code == 503


def test_a_damaged_log_is_never_shown(tamper):
    game = play(practice(guest()), WIN[:3])
    tamper(game, 2, "2000", "1500")
    assert refusal(Api().get(f"/games/{game.id}")) == (503, "unavailable")


def test_openapi_describes_every_route(db):
    described = Api().get("/openapi.json").json()["paths"]
    routed = {path for path in addresses() if path.startswith("/api/v1/")}
    assert {re.sub(r"\{(\w+)\}", r"<\1>", path) for path in described} == routed - {
        "/api/v1/",
        "/api/v1/docs",
        "/api/v1/openapi.json",
    }


def test_no_two_types_share_a_name_in_openapi(db, monkeypatch):
    """The last one would silently describe them all."""
    add, meanings = OpenAPISchema.add_schema_definitions, defaultdict(set)

    def record(schema, definitions):
        for name, definition in definitions.items():
            meanings[name].add((*definition.get("enum", ()), *definition.get("properties", ())))
        add(schema, definitions)

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", record)
    monkeypatch.setattr(routes.api, "_schemas", {})
    routes.api.get_openapi_schema()
    assert meanings["PuzzleKind"] == {("finish", "rescue")}
    # Within one route, a clash makes Pydantic put the module's path before each name.
    assert [name for name, found in meanings.items() if len(found) > 1 or "__" in name] == []


def test_openapi_operation_ids_are_unique_and_readable(db):
    paths = Api().get("/openapi.json").json()["paths"]
    ids = [operation["operationId"] for path in paths.values() for operation in path.values()]
    assert len(set(ids)) == len(ids)
    verbs = (
        "analyse cancel change create edit extend get join leave list remove replace report start"
    )
    verbs += " follow unfollow block unblock decline rematch mark delete"
    verbs += " assign move override remind"
    verb_and_noun = f"({'|'.join(verbs.split())})(_[a-z]+){{1,2}}"
    assert [name for name in ids if not re.fullmatch(verb_and_noun, name)] == []
    assert paths["/api/v1/games"]["post"]["operationId"] == "start_game"
    assert paths["/api/v1/races/{race_id}/join"]["post"]["operationId"] == "join_race"
