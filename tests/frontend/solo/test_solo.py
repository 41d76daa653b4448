"""Starting solo and practice games: the limits, the variants, difficulty and strict play."""

import pytest

from games import log, notation
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.players.rate_limits import STARTS_PER_IP
from games.rules import Setup
from games.solo.choices import SoloChoice, strict_level
from games.solver import Difficulty, solve
from games.store.models import Game, StockedDeal
from games.store.reading import replay
from tests.support.api import Api, refusal
from tests.support.cases import DEAL
from tests.support.stored import known_daily, play
from tests.support.variants import BAKERS, SEAHAVEN, worked_win


def stock(deal, variant="freecell", difficulty=""):
    StockedDeal.objects.create(deal=deal, variant=variant, difficulty=difficulty)


def test_a_player_can_start_30_games_a_minute_by_page_and_api_together(ann, bob, client, later):
    client.force_login(ann)
    for _ in range(15):
        assert Api(ann).post("/games", {"deal": 1}).status_code == 201
        assert client.post("/deals/1").status_code == 302
    refused = Api(ann).post("/games")
    assert (refusal(refused), int(refused["Retry-After"]) <= 61) == ((429, "too_fast"), True)
    assert [client.post(path).status_code for path in ("/solo", "/deals/1")] == [429, 429]
    assert Game.objects.count() == 30
    assert Api(bob).post("/games", {"deal": 1}).status_code == 201
    later(61)
    assert Api(ann).post("/games", {"deal": 1}).status_code == 201


def test_an_address_can_start_600_games_a_minute(ann, bob):
    for _ in range(599):
        STARTS_PER_IP.count("127.0.0.1")
    assert Api(ann).post("/games", {"deal": 1}).status_code == 201
    assert "This IP address" in Api(bob).post("/games", {"deal": 1}).json()["message"]


def test_the_variants_are_listed_with_those_that_the_operator_ranks(db, settings):
    listed = {variant["key"]: variant for variant in Api().get("/variants").json()}
    assert listed["seahaven"] == {
        "key": "seahaven",
        "name": "Seahaven Towers",
        "columns": 10,
        "cells": 4,
        "ranked": True,
    }
    assert (sum(each["ranked"] for each in listed.values()), listed["4x10"]["ranked"]) == (9, False)
    settings.FREECELL_RANKED_VARIANTS = ["4x10"]
    ranked = [each["key"] for each in Api().get("/variants").json() if each["ranked"]]
    assert ranked == ["freecell", "4x10"]


def test_a_practice_game_of_a_variant_is_won_exported_and_verified(ann):
    case, moves = worked_win("eight-off")
    started = Api(ann).post("/games", {"deal": case["deal"], "variant": "eight-off"}).json()
    assert (started["variant"], started["board"]) == ("eight-off", case["board"])
    play(Game.objects.get(), moves)
    verified = log.verify(Api().get(f"/games/{started['id']}/log").json())
    assert (verified.status, verified.setup.key) == ("won", f"eight-off:{case['deal']}")


def test_a_solo_game_has_the_variant_and_difficulty_that_it_asked_for(ann):
    stock(7, "8x2", Difficulty.VERY_HARD)
    game = Api(ann).post("/games", {"variant": "8x2", "difficulty": "very_hard"}).json()
    assert (game["variant"], game["difficulty"], game["deal"]) == ("8x2", "very_hard", None)
    assert (Game.objects.get().setup.key, len(game["board"]["cells"])) == ("8x2:7", 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"variant": "spider"}, "'spider' is not a variant"),
        ({"variant": "", "deal": 1}, "'' is not a variant"),
        ({"variant": "4x10"}, "FreeCell 4×10 is for practice only"),
        ({"difficulty": "evil"}, "use one of easy, medium, hard, very_hard"),
        ({"difficulty": "easy", "strict": True}, "follows your streak"),
        ({"deal": 1, "strict": True}, "are for solo games"),
        ({"deal": 1, "difficulty": "easy"}, "are for solo games"),
    ],
)
def test_a_game_that_cannot_be_started_resigns_nothing(ann, body, cause):
    open_game = start_game(ann, SOLO, Setup.from_deal(1), autoplay=True)
    refused = Api(ann).post("/games", body)
    assert (refusal(refused), cause in refused.json()["message"]) == ((400, "malformed"), True)
    assert (Game.objects.count(), replay(open_game).state.status) == (1, "playing")


def test_the_seal_covers_the_dailys_number_in_every_variant(ann, bob):
    earlier = Api(bob).post("/games", {"deal": DEAL, "variant": "13x0"}).json()["id"]
    known_daily()
    assert refusal(Api(ann).post("/games", {"deal": DEAL, "variant": "8x3"})) == (403, "sealed")
    assert Api(ann).get(f"/games/{earlier}").json()["board"] is None


def test_strict_deals_get_harder_every_ten_wins_and_a_loss_goes_back_to_easy(ann):
    setup, levels = Setup.from_deal(4502, BAKERS), []
    moves = solve(setup.board).line.moves
    for _ in range(41):
        levels.append(strict_level(ann, BAKERS))
        play(start_game(ann, SOLO, setup, autoplay=True, strict=True), moves)
    assert levels == [*(level for level in Difficulty for _ in range(10)), Difficulty.VERY_HARD]
    assert strict_level(ann, SEAHAVEN) is Difficulty.EASY

    play(start_game(ann, SOLO, setup, autoplay=True), [log.Resign()])
    stock(1, "bakers", Difficulty.VERY_HARD)
    stock(2, "bakers", Difficulty.EASY)
    body = {"variant": "bakers", "strict": True}
    first, second = (Api(ann).post("/games", body).json() for _ in range(2))
    assert (first["difficulty"], second["difficulty"]) == ("very_hard", "easy")
    assert replay(Game.objects.get(id=second["id"])).events[0]["strict"] is True


@pytest.mark.parametrize(
    ("fields", "shelf", "choice"),
    [
        ({"difficulty": "very_hard"}, "very_hard", SoloChoice(BAKERS, Difficulty.VERY_HARD)),
        ({"strict": "on"}, "easy", SoloChoice(BAKERS, strict=True)),
    ],
)
def test_the_solo_page_offers_the_last_games_choices(ann, client, settings, fields, shelf, choice):
    client.force_login(ann)
    assert client.get("/solo").context["choice"] == SoloChoice()
    stock(7, "bakers", shelf)
    client.post("/solo", {"variant": "bakers", **fields})
    assert Game.objects.get().setup.key == "bakers:7"
    assert client.get("/solo").context["choice"] == choice
    assert client.get("/solo?variant=seahaven").context["choice"] == SoloChoice(SEAHAVEN)
    settings.FREECELL_RANKED_VARIANTS = []
    assert client.get("/solo").context["choice"] == SoloChoice()
    assert "is for practice only" in client.get("/solo?variant=bakers").text


def test_a_variants_game_is_downloaded_in_notation_that_names_it(ann):
    case, moves = worked_win("seahaven")
    setup = Setup.from_deal(case["deal"], SEAHAVEN)
    game = play(start_game(ann, SOLO, setup, autoplay=case["autoplay"]), moves)
    text = Api().get(f"/games/{game.id}/notation").text
    assert text.startswith(f"#{case['deal']} seahaven won")
    assert notation.read_line(text).boards()[-1].won
