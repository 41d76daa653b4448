"""Variants, difficulties, deal numbers and CSV, as people in each language write and open them."""

import csv
import re
from html import unescape

import pytest

from games.daily.models import Daily
from games.solver import Difficulty
from games.store.models import Game
from games.tournaments.models import Tournament
from tests.support.api import Api, text_of
from tests.support.cases import DEAL, WIN
from tests.support.stored import account, daily, known_daily
from tests.support.tournaments import in_seconds, new_set, play_next

pytestmark = pytest.mark.django_db

SPELLINGS = {
    "Seahaven": "seahaven",
    "8×2": "8x2",
    "Baker's Game": "bakers",
    "eight_off": "eight-off",
}


@pytest.mark.parametrize(("typed", "key"), SPELLINGS.items())
def test_a_variant_is_read_by_its_name_everywhere(client, ann, typed, key):
    assert client.get("/deals", {"number": 7, "variant": typed}).url == f"/deals/7?variant={key}"
    for path in ("/solo", "/leaderboards/solo"):
        assert f'<option value="{key}" selected>' in client.get(path, {"variant": typed}).text
    analysis = client.get("/analysis", {"deal": 7, "variant": typed})
    assert analysis.context["variant"].key == key
    game = Api(ann).post("/games", {"deal": 7, "variant": typed}).json()
    assert game["variant"] == Game.objects.get().variant == key


@pytest.mark.parametrize("typed", ["very_hard", "Very hard", "VERY-HARD"])
def test_a_difficulty_is_read_by_its_name_everywhere(client, typed):
    for path in ("/solo", "/leaderboards/solo"):
        page = client.get(path, {"difficulty": typed})
        assert '<option value="very_hard" selected>' in page.text
    assert Api().get(f"/leaderboards/solo?difficulty={typed}").status_code == 200


def test_a_tournament_stores_the_keys_of_what_was_typed():
    body = {"name": "Cup", "format": "set", "closes_at": in_seconds(3600).isoformat()}
    body["deals"] = [{"variant": "Baker's Game", "difficulty": "Very hard"}]
    assert Api(account()).post("/tournaments", body).status_code == 201
    assert Tournament.objects.get().plan == [{"variant": "bakers", "difficulty": "very_hard"}]


def test_the_daily_names_its_difficulty_as_other_routes_do():
    known_daily()
    Daily.objects.update(difficulty=Difficulty.VERY_HARD)
    assert Api().get("/daily").json()["difficulty"] == "very_hard"


@pytest.mark.parametrize("typed", ["1.941", "1 941", "1\u202f941"])
def test_a_deal_number_is_read_as_any_language_prints_it(client, typed):
    assert client.get("/deals", {"number": typed}).url == "/deals/1941"
    assert client.get(f"/deals/{typed}").context["setup"].deal == 1941
    for field in ("deal", "board"):
        assert client.get("/analysis", {field: typed}).context["deal"] == 1941
    assert Api().get(f"/deals/{typed}/leaderboard").status_code == 200


@pytest.mark.parametrize(
    ("language", "mark"),
    [("en", ","), ("de", ";"), ("fr", ";"), ("es", ";"), ("es-MX,es;q=0.9", ",")],
)
def test_a_pages_csv_has_the_delimiter_that_excel_expects_in_its_language(client, language, mark):
    player = account("\uff1dA;B,C")
    daily(player)
    play_next(cup := new_set(player, deals=[DEAL]), player, WIN)
    for path in ("/leaderboards", f"/tournaments/{cup.id}"):
        page = client.get(path, headers={"Accept-Language": language}).text
        link = unescape(re.search(r'href="([^"]+format=csv[^"]*)"', page)[1])
        for url, delimiter in [(link, mark), (link.partition("?")[0] + "?format=csv", ",")]:
            sheet = text_of(client.get(url, headers={"Accept-Language": language}))[1:]
            [row] = csv.DictReader(sheet.splitlines(), delimiter=delimiter)
            assert (row["rank"], row["player"]) == ("1", "'\uff1dA;B,C")
