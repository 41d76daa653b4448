"""What leaderboards, the home page and profiles show of other players to one viewer."""

import csv
import re

import pytest

from games.daily.attempts import start_attempt
from games.daily.days import today
from games.friends.follows import follow, unfollow
from games.tournaments import organising
from leaderboards.moderation.disqualifications import disqualify
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import Action, CheatFlag
from leaderboards.profiles import head_to_head
from tests.support.accounts import browser_of
from tests.support.api import Api, refusal, text_of
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.races import running
from tests.support.stored import (
    daily,
    finish,
    guest,
    known_daily,
    play,
    practice,
    reverse,
    rule,
    solo,
)
from tests.support.tournaments import RESIGN, new_set, next_game, play_next


@pytest.fixture
def cy(ann, bob):
    """Ann follows Bob, and not Cy."""
    follow(ann, bob)
    return guest("Cy")


def ranked(viewer, path):
    entries = Api(viewer).get(path).json()["entries"]
    return [(entry["rank"], entry["player"]["name"]) for entry in entries]


def on_page(viewer, path):
    return re.findall(r'class="name">.*?<bdi>(\w+)', browser_of(viewer).get(path).text)


def at_home(viewer, part):
    found = re.search(rf'id="followed-{part}".*?</[ou]l>', browser_of(viewer).get("/").text, re.S)
    return re.findall(r"<b>(?:<bdi>)?(\w+)", found[0]) if found else []


def record(viewer, other):
    return tuple(Api(viewer).get(f"/players/{other.id}/head-to-head").json().values())


def test_every_leaderboard_ranks_the_caller_among_those_they_follow(ann, bob, cy):
    for player, ms_each in ((cy, 1000), (bob, 2000), (ann, 3000)):
        daily(player, ms_each=ms_each), solo(player, ms_each=ms_each)
        finish(practice(player), WIN, ms_each)
    of_day = f"/daily/{today()}/leaderboard?following=true"
    others = ["solo", f"season/{today():%Y-%m}", "streaks"]
    paths = [f"/deals/{DEAL}/leaderboard", *(f"/leaderboards/{one}" for one in others)]
    for path in [of_day, *(f"{path}?following=true" for path in paths)]:
        assert ranked(ann, path) == [(1, "Bob"), (2, "Ann")], path
        assert refusal(Api().get(path)) == (401, "unauthorized")
    second = Api(ann).get(f"{of_day}&limit=1&find_me=true").json()
    assert (second["total"], second["offset"], second["me"]["rank"]) == (2, 1, 2)
    rows = text_of(Api(ann).get(f"{of_day}&format=csv")).splitlines()[1:]
    assert [row[2] for row in csv.reader(rows)] == ["Bob", "Ann"]
    assert ranked(ann, f"{of_day}&club={club_of(ann, cy).id}") == [(1, "Ann")]

    path = "/leaderboards?following=true"
    assert [on_page(one, path) for one in (ann, cy, guest())] == [["Bob", "Ann"], ["Cy"], []]
    page = browser_of(ann).get(path).text
    assert 'href="/leaderboards/solo?following=true"' in page
    assert 'data-follows="boards/leaderboards?following=true"' in page
    unfollow(ann, bob)
    assert on_page(ann, path) == ["Ann"]


def test_following_does_not_lift_the_seal_and_needs_a_player(ann, bob, cy, client):
    daily(bob), finish(practice(bob), WIN)
    assert ranked(ann, f"/deals/{DEAL}/leaderboard?following=true") == []
    assert client.get("/leaderboards?following=true").status_code == 403
    assert browser_of(ann).get("/leaderboards?following=yes").status_code == 400


@pytest.mark.parametrize("blind", [False, True])
def test_a_tournaments_standings_take_it_too(ann, bob, cy, blind):
    cup = new_set(cy, blind=blind)
    play_next(cup, cy), play_next(cup, bob, ms_each=2000), play_next(cup, ann, RESIGN)
    path = f"/tournaments/{cup.id}/standings?following=true"
    assert ranked(ann, path) == ([] if blind else [(1, "Bob"), (2, "Ann")])
    assert Api(ann).get(path).json()["total"] == (3 if blind else 2)


def test_the_home_page_has_the_dailies_of_those_followed_that_count(ann, bob, cy, mod):
    follow(ann, loser := guest("Di"))
    daily(cy), daily(loser, [*WIN[:3], *RESIGN]), daily(ann, ms_each=3000)
    won = daily(bob, ms_each=2000)
    assert at_home(ann, "results") == ["Bob", "You", "Di"]
    assert 'id="followed"' not in browser_of(bob).get("/").text
    rule(Action.STRIKE, won, mod)
    assert at_home(ann, "results") == ["You", "Di"]
    rule(Action.VOID, known_daily(), mod)
    assert at_home(ann, "results") == []


def test_the_home_page_lists_only_the_live_games_that_the_viewer_may_find(ann, bob, cy, later):
    known_daily()
    club = club_of(bob, private=True)
    for cup in (new_set(bob, blind=True), new_set(bob, club=club)):
        play(next_game(cup, bob), WIN[:1], 0)
    play(next_game(new_set(cy), cy), WIN[:1], 0)
    assert at_home(ann, "live") == []
    play(start_attempt(bob, autoplay=True)[0], WIN[:1], 0)
    assert at_home(ann, "live") == ["Bob"]
    later(180)
    assert at_home(ann, "live") == []


def test_the_record_covers_dailies_races_and_tournaments(
    ann, bob, time_machine, draws, monkeypatch
):
    _, games = running(time_machine, draws, ann, bob)
    for game in games:
        finish(game, WIN, 1000 if game.player == ann else 2000)
    daily(ann, ms_each=2000), daily(bob), solo(ann), solo(bob, ms_each=2000)
    cup = new_set(ann)
    play_next(cup, ann), play_next(cup, bob, RESIGN)
    play_next(cup, ann), play_next(cup, bob)
    play_next(cup, ann)
    by_moves = new_set(ann, by="moves")
    play_next(by_moves, ann), play_next(by_moves, bob, ms_each=2000)
    assert (record(ann, bob), record(bob, ann)) == ((2, 1, 2), (1, 2, 2))
    page = browser_of(ann).get("/players/Bob").text
    assert "2 – 1" in page
    assert "5 shared deals, 2 tied" in page
    assert "head-to-head" not in browser_of(ann).get("/players/Ann").text
    monkeypatch.setattr(head_to_head, "MAX_DEALS", 0)
    assert record(ann, bob) == (0, 0, 0)


def test_the_record_follows_rulings(ann, bob, mod):
    daily(ann, ms_each=2000)
    game = daily(bob)
    for action, subject in [
        (Action.STRIKE, game),
        (Action.UNRANK, bob),
        (Action.VOID, known_daily()),
    ]:
        ruling = rule(action, subject, mod)
        assert record(ann, bob) == (0, 0, 0), action
        reverse(ruling, mod)
        assert record(ann, bob) == (0, 1, 0), action
    hold(game, CheatFlag.Kind.PACE, {"moves": 80, "seconds": 1})
    assert record(ann, bob) == (0, 0, 0)


def test_the_record_leaves_out_blind_cancelled_and_disqualified_games(ann, bob, cy, later):
    blind, cancelled, refereed = new_set(cy, blind=True), new_set(cy), new_set(cy)
    for cup in (blind, cancelled, refereed):
        play_next(cup, ann), play_next(cup, bob, RESIGN)
    assert record(ann, bob) == (2, 0, 0)
    organising.cancel(cancelled, cy)
    disqualify(refereed, cy, ann.id, "Why")
    assert record(ann, bob) == (0, 0, 0)
    later(3700)
    assert record(ann, bob) == (1, 0, 0)
