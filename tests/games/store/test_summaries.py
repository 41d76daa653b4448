"""An ended game is replayed once, and a cached summary never stands in for a changed log."""

import json
import re

import pytest
from django.core.cache import cache
from django.core.management import call_command

from games import log
from games.log.history import kept_moves, progress_over_time
from games.store.models import Game
from games.store.reading import replay
from games.store.summaries import verified_log
from tests.support.cases import DEAL, WIN
from tests.support.stored import daily, finish, guest, play, practice

DETOUR = [*WIN[:5], log.Undo(), log.Undo(), *WIN[3:]]


def pages_of(game):
    parts = ["", "/log", "/ghosts"]
    return [f"/games/{game.id}", *(f"/api/v1/games/{game.id}{part}" for part in parts)]


def test_a_summary_agrees_with_a_replay(ann):
    game = finish(practice(ann), DETOUR)
    events, state = replay(game)
    cached = verified_log(game)
    assert cached.history == (events, state)
    assert cached.kept_moves() == kept_moves(state, events)
    assert cached.summary.progress == progress_over_time(game.id, events)
    assert (cached.summary.undone, cached.summary.slowest_move_ms) == (2, 5000)


def test_an_ended_game_is_replayed_only_for_its_result(client, ann, bob, replays):
    game = play(practice(ann), WIN)
    replays.clear()
    finish(practice(bob, 1), [log.Resign()])
    for path in [*pages_of(game), f"/games/{game.id}/result"]:
        assert client.get(path).status_code == 200
    assert client.get(f"/api/v1/games/{practice(bob).id}/ghosts").json()[0]["game"] == game.id
    assert replays[game.id] == len(WIN)


def test_an_empty_cache_costs_one_more_replay(client, ann, replays):
    game = finish(practice(ann), WIN)
    cache.clear()
    replays.clear()
    for path in [f"/games/{game.id}/result", *pages_of(game)]:
        assert client.get(path).status_code == 200
    assert replays[game.id] == len(WIN)


def test_a_running_game_is_never_read_from_the_cache(ann):
    game = play(practice(ann), WIN[:3])
    verified_log(game)
    assert len(verified_log(game).state.position.history()) == 4


def test_a_change_after_the_summary_is_noticed(client, ann, tamper):
    changed, moved = finish(practice(ann), WIN), finish(practice(ann), WIN)
    tamper(changed, 9, '"at_ms":9000', '"at_ms":8999')
    Game.objects.filter(id=moved.id).update(deal=DEAL + 1)
    for game in (changed, moved):
        assert [client.get(path).status_code for path in pages_of(game)[:3]] == [503] * 3


def test_a_cached_game_stays_sealed(client, ann, bob):
    game = daily(ann)
    client.force_login(ann)
    assert "at_ms" in client.get(f"/games/{game.id}").text
    client.force_login(bob)
    assert "at_ms" not in client.get(f"/games/{game.id}").text
    assert client.get(f"/games/{game.id}/result").status_code == 403


@pytest.mark.parametrize("command", ["audit", "rebuild"])
def test_repairs_replay_whatever_is_cached(ann, replays, command):
    game = finish(practice(ann), WIN)
    replays.clear()
    call_command(command, verbosity=0)
    assert replays[game.id] == len(WIN)


def test_a_name_cannot_end_the_script_that_holds_a_game(client, db):
    name = "</script><b>&amp;"
    page = client.get(f"/games/{finish(practice(guest(name)), WIN).id}").text
    [embedded] = re.findall(r'<script id="opening" type="application/json">(.*?)</script>', page)
    assert json.loads(embedded)["state"]["game"]["player"]["name"] == name
    assert name not in page
