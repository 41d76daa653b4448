"""A paused game's clock, and what it is still ranked by."""

import json
from datetime import timedelta

import pytest

from games import log
from games.modes import MODES, PRACTICE
from games.rules import Setup
from games.store.reading import replay
from leaderboards.boards import specs
from leaderboards.boards.ghosts import why_no_ghost, wins_on
from leaderboards.boards.reading import leaderboard
from leaderboards.comparing.personal_bests import personal_bests_of
from leaderboards.profiles.statistics import Profile, Selection
from leaderboards.results.checking import check_games
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.stored import finish, play, practice

SETUP = Setup.from_deal(DEAL)
HOUR_MS = 3_600_000


def paused_for_an_hour(player):
    return play(play(practice(player), [log.Pause()]), [log.Resume()], HOUR_MS)


def paused_win(player):
    return finish(paused_for_an_hour(player), WIN, 100)


def exported_with_a_pause(**changes):
    started = log.start("game", DEAL)
    paused = log.decide(started, log.Pause(), 1000)
    moved = log.decide(paused, WIN[0], 61_000)
    event = moved.event | changes
    event["hash"] = log.event_hash(paused.hash, event)
    return log.read_log(json.dumps(log.export(moved, [started.event, paused.event, event])))


def test_any_action_ends_a_pause_and_records_its_length():
    state = log.verify(exported_with_a_pause())
    assert (state.at_ms, state.event["paused_ms"], state.is_paused) == (1000, 60_000, False)
    assert log.decide(state, WIN[1], 63_000).at_ms == 3000


@pytest.mark.parametrize("change", [{"at_ms": 1001}, {"paused_ms": -1}, {"paused_ms": 10**20}])
def test_a_log_with_an_impossible_pause_does_not_verify(change):
    with pytest.raises(log.BadEvent, match="event 2"):
        log.verify(exported_with_a_pause(**change))


def test_only_practice_has_a_pause():
    assert [mode for mode in MODES.values() if mode.pause] == [PRACTICE]


def test_the_clock_stands_still_but_the_deadline_goes_by_real_time(ann, time_machine):
    waiting, resumed = play(practice(ann), [log.Pause()]), paused_for_an_hour(ann)
    time_machine.move_to(resumed.instant(HOUR_MS + 6000), tick=False)
    shown = [Api(ann).get(f"/games/{game.id}").json() for game in (waiting, resumed)]
    assert [(one["elapsed_ms"], one.get("paused"), one.get("paused_ms")) for one in shown] == [
        (1000, True, None),
        (6000, None, HOUR_MS),
    ]
    deadline = resumed.deadline(replay(resumed).state)
    assert deadline == resumed.started_at + timedelta(days=7, hours=1, seconds=1)


def test_a_paused_win_is_ranked_only_by_moves_and_loses_a_tie(ann, bob):
    quick, slow = paused_win(ann), finish(practice(bob), WIN)
    ranked = {
        order: [win.pk for win in leaderboard(specs.deal(SETUP, order)).leaders()]
        for order in Order
    }
    assert ranked == {"time": [slow.id], "score": [slow.id], "moves": [slow.id, quick.id]}
    assert all(is_right for _, is_right in check_games())


def test_a_paused_win_is_no_ghost_and_no_best_time(ann, client):
    slow, quick = finish(practice(ann), WIN), paused_win(ann)
    assert [win.pk for win in wins_on(SETUP, ann)] == [slow.id]
    assert why_no_ghost(quick) == "paused"
    assert personal_bests_of(Result.objects.get(pk=quick.id)) == []
    profile, practised = Profile(ann, ann), Selection(ranked=False)
    assert [win.pk for win in profile.best_times(practised)] == [slow.id]
    assert profile.totals(practised).best_time_ms == 1000 * len(WIN)
    client.force_login(ann)
    panel = client.get(f"/games/{quick.id}/result").text
    assert 'data-lead="moves"' in panel
    assert "Rank 1 of 1</strong> by moves" in panel
    assert "Splits" not in panel
    assert "Beat my time" not in panel
