import json

import pytest

from games import log
from games.players.models import Player
from games.puzzles.tasks import PuzzleKind
from games.puzzles.tries import judge_of, start_try
from games.store.models import Game
from games.watching.live_lists import live_games
from leaderboards.privacy.erasing import erase
from tests.support.api import Api, refusal
from tests.support.cases import DEAL
from tests.support.puzzles import stored_puzzle, stored_puzzles, wrong_move
from tests.support.stored import finish, play, practice
from tests.support.tournaments import new_set

pytestmark = pytest.mark.usefixtures("db")


@pytest.mark.parametrize("kind", PuzzleKind)
def test_the_api_serves_a_kind_as_a_game_whose_log_verifies(ann, kind):
    puzzle, api = {each: stored_puzzle(each) for each in PuzzleKind}[kind], Api(ann)
    answer = api.post("/puzzles/next", {"kind": kind})
    game = answer.json()
    summary = {"id": puzzle.id, "kind": kind, "moves": puzzle.moves, "rating": puzzle.difficulty}
    assert (answer.status_code, game["kind"], game["puzzle"]) == (201, "puzzle", summary)
    assert (game["deal"], game["autoplay"]) == (None, True)
    described = summary | {"board": game["board"], "solved": None}
    assert api.get(f"/puzzles/{puzzle.id}").json() == described
    play(Game.objects.get(id=game["id"]), puzzle.task.line.moves)
    assert api.get(f"/puzzles/{puzzle.id}").json()["solved"] is True
    assert Api().get(f"/puzzles/{puzzle.id}").json()["solved"] is None
    assert log.verify(api.get(f"/games/{game['id']}/log").json()).moves == puzzle.moves


def test_asking_again_gives_up_the_open_puzzle(ann):
    stored_puzzles(1500, 1500)
    api = Api(ann)
    first, second = (api.post("/puzzles/next").json() for _ in range(2))
    assert api.get(f"/games/{first['id']}").json()["status"] == "resigned"
    assert api.get(f"/puzzles/{first['puzzle']['id']}").json()["solved"] is False
    assert api.get(f"/puzzles/{second['puzzle']['id']}").json()["solved"] is None


def test_a_damaged_try_does_not_stop_its_players_next_puzzle(ann, tamper):
    stored_puzzles(1500, 1500)
    api = Api(ann)
    first = api.post("/puzzles/next").json()
    tamper(Game.objects.get(id=first["id"]), 0, "true", "false")
    assert api.get(f"/puzzles/{first['puzzle']['id']}").json()["solved"] is None
    second = api.post("/puzzles/next")
    assert (second.status_code, second.json()["id"] != first["id"]) == (201, True)


def test_bad_requests_and_an_empty_stock_are_refused(ann, client):
    api = Api(ann)
    assert refusal(api.post("/puzzles/next")) == (503, "unavailable")
    assert refusal(api.get("/puzzles/daily")) == (503, "unavailable")
    for kind in ("mate", 1, []):
        assert refusal(api.post("/puzzles/next", {"kind": kind})) == (400, "malformed")
    assert refusal(api.get("/puzzles/nothing")) == (404, "not_found")
    assert client.get("/puzzles?kind=mate").status_code == 400
    assert client.get("/puzzles/daily").url == "/puzzles"


def test_a_link_makes_no_player_and_the_page_gives_up_only_what_it_shows(client):
    stored_puzzles(1500, 1500, 1500)
    assert b"og:image" in client.get("/puzzles/daily", follow=True).content
    assert not Player.objects.exists()

    def start(**fields):
        return client.post("/puzzles", fields).json()["state"]["game"]["id"]

    first = start()
    assert start() == first
    second = start(gives_up=first)
    assert start(gives_up=first) == second != first
    assert client.get(f"/games/{second}").url.startswith("/puzzles/")


def test_a_puzzle_is_withheld_while_its_deal_is_sealed(ann, bob, client, later):
    puzzle = stored_puzzle(PuzzleKind.RESCUE, deal=DEAL)
    game = start_try(bob, puzzle).game
    new_set(ann, deals=[DEAL])
    api = Api(ann)
    assert refusal(api.get(f"/puzzles/{puzzle.id}")) == (403, "sealed")
    assert refusal(api.post(f"/puzzles/{puzzle.id}/tries")) == (403, "sealed")
    assert refusal(api.post("/puzzles/next")) == (503, "unavailable")
    for page in (f"/puzzles/{puzzle.id}", f"/previews/puzzles/{puzzle.id}.png"):
        assert client.get(page).status_code == 403
    assert judge_of(game, []) is None
    later(3 * 24 * 3600)
    assert api.post("/puzzles/next").status_code == 201
    assert refusal(api.get("/puzzles/daily")) == (503, "unavailable")


def test_a_puzzle_is_in_the_rating_on_the_profile_and_in_no_other_list_or_figure(ann, client):
    solved, running = stored_puzzles(1500, 1500)
    game = finish(start_try(ann, solved).game, solved.task.line.moves)
    play(start_try(ann, running).game, running.task.line.moves[:1])
    ordinary = practice(ann)
    assert [entry.snapshot.game for entry in live_games()] == [ordinary]
    me = Api(ann).get("/me").json()
    assert (me["played"], me["won"], me["puzzle_rating"]["provisional"]) == (0, 0, True)
    profile = client.get("/players/Ann")
    assert f"{me['puzzle_rating']['points']}?" in profile.text
    assert (profile.context["variants"], profile.context["games"]) == ([], [])
    assert game.id in client.get("/players/Ann?kind=puzzle").text
    for page in ("", "/result", "/review"):
        assert client.get(f"/games/{game.id}{page}").status_code == 200


def test_a_players_puzzles_are_exported_and_do_not_stop_their_erasure(ann):
    failed, running = stored_puzzles(1500, 1500)
    finish(start_try(ann, failed).game, [wrong_move(failed.task)])
    start_try(ann, running)
    data = json.loads(b"".join(Api(ann).get("/me/data").streaming_content))
    assert {one["puzzle"] for one in data["puzzle_tries"]} == {failed.id, running.id}
    assert [one["solved"] for one in data["puzzle_ratings"]] == [False]
    erase(ann)
    assert not Game.objects.filter(snapshot__status="playing").exists()


def test_the_next_puzzle_does_not_give_up_a_try_that_is_withheld(ann, bob, client):
    game = start_try(bob, stored_puzzle(PuzzleKind.RESCUE, deal=DEAL)).game
    other = stored_puzzle()
    new_set(ann, deals=[DEAL])
    client.force_login(bob)
    assert client.post("/puzzles").json()["puzzle"]["id"] == other.id
    assert not Game.objects.get(id=game.id).snapshot.ended
