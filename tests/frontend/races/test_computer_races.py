"""Racing the computer's three rivals, on a site where nobody else has played."""

import json
import re

import pytest

from games import log
from games.analysis import solver_jobs
from games.players.models import Player
from games.races import rooms
from games.races.computer_rivals import rivals_in
from games.races.matching import race_now
from games.races.options import RoomOptions
from games.races.state import read_race
from games.rules import DECK, Setup, find_variant
from games.store.models import Game
from leaderboards.boards.models import Entry
from leaderboards.ratings.models import Rating
from tests.support.cases import DEAL, WIN
from tests.support.stored import finish

AS_JSON = {"Accept": "application/json"}


@pytest.fixture(autouse=True)
def _known_deal(db, draws):
    draws(*[DEAL] * 9)


def start(client, path="/races/computer", **fields):
    return Game.objects.get(id=client.post(path, fields).url.rpartition("/")[2])


def result_of(client, game):
    return " ".join(re.sub("<.*?>", " ", client.get(f"/games/{game.id}/result").text).split())


def test_a_first_visitor_races_the_solvers_line_at_three_paces_and_is_sent_no_move(client):
    initial = client.post("/races/computer", headers=AS_JSON).json()
    assert initial["state"]["game"]["kind"] == "computer"
    assert Player.objects.count() == 1
    line = solver_jobs.find_hint_line([Setup.from_deal(DEAL).board], autoplay=True)[1]
    rivals = initial["computer_rivals"]
    assert [(rival["name"], rival["pace"][-1]) for rival in rivals] == [
        (name, [len(line.moves) * seconds * 1000, 52])
        for name, seconds in [("Fast", 3), ("Steady", 6), ("Slow", 12)]
    ]
    for at_ms, home in rivals[0]["pace"]:
        assert line.boards()[at_ms // 3000].cards_home == home
    assert not any(f'"{card}"' in json.dumps(rivals) for card in DECK)
    assert "Steady" in client.get(initial["url"]).text


@pytest.mark.parametrize(
    ("just_before", "verdict"),
    [
        (0, "You beat all three computer rivals."),
        (1, "You beat two of the three computer rivals."),
        (2, "You beat one of the three computer rivals."),
    ],
)
def test_the_result_says_whom_a_win_beat_and_ranks_nothing(client, ann, just_before, verdict):
    client.force_login(ann)
    game = start(client)
    finish(game, WIN, (rivals_in(game)[just_before].time_ms - 1) // len(WIN))
    assert f"{verdict} This race is not rated." in result_of(client, game)
    assert "Race again" in result_of(client, game)
    assert (Entry.objects.count(), Rating.objects.count()) == (0, 0)
    client.logout()
    assert f"Computer rivals beaten: {3 - just_before} of 3." in result_of(client, game)


def test_a_slow_win_and_a_quick_resignation_beat_nobody(client):
    slow = start(client)
    finish(slow, WIN, rivals_in(slow)[-1].time_ms // len(WIN) + 1)
    for game in (slow, finish(start(client), [log.Resign()])):
        assert "The computer rivals beat you." in result_of(client, game)


def test_a_new_race_resigns_the_open_one(client):
    first, second = start(client), start(client)
    assert [game.snapshot.status for game in (first, second)] == ["resigned", "playing"]


def test_a_variant_that_is_not_ranked_is_refused_and_makes_no_guest(client):
    answer = client.post("/races/computer", {"variant": "4x0"}, headers=AS_JSON)
    assert (answer.status_code, Player.objects.count()) == (400, 0)
    assert "for practice only" in answer.json()["message"]


def test_it_leaves_the_public_lobby_but_keeps_a_seat_in_a_room_with_its_variant(client, ann):
    client.force_login(ann)
    lobby = race_now(ann)
    start(client, f"/races/{lobby}/action", action="computer")
    assert read_race(lobby).racers == []
    room = rooms.make_room(ann, RoomOptions(variant=find_variant("eight-off"))).id
    game = start(client, f"/races/{room}/action", action="computer")
    assert game.variant == "eight-off"
    assert read_race(room).racer_for(ann)
    finish(game, [log.Resign()])
    assert 'name="variant" value="eight-off"' in client.get(f"/games/{game.id}/result").text
