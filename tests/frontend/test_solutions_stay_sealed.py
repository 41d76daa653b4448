"""What someone gets by ending an attempt at an open deal, and what makes a player established."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import log, notation, solver
from games.daily.days import today
from games.daily.models import Daily
from games.jobs.running import do_due_work
from games.modes import PRACTICE
from games.players.accounts import set_password
from games.players.models import Player
from games.rules import deal
from leaderboards.moderation.models import Action
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.leaderboards import audit
from tests.support.site import PASSWORD
from tests.support.stored import (
    account,
    daily,
    established,
    guest,
    known_daily,
    made_up_result,
    moderator,
    reverse,
    rule,
)
from tests.support.tournaments import new_set, play_next

LOSS = [*WIN[:5], log.Resign()]


@pytest.fixture(params=["daily", "tournament"])
def attempt(request, committed_db, ann):
    if request.param == "tournament":
        cup = new_set(ann, deals=[DEAL])
        return lambda player, actions: play_next(cup, player, actions)
    line = solver.solve(deal(DEAL)).line
    text = notation.write_solution(line, DEAL)
    Daily.objects.filter(pk=known_daily().pk).update(par=99, par_line=text, difficulty="easy")
    return daily


def what_is_open(client, player, own, leaders):
    """Whether each way to someone else's moves, or to the solver's, leads there."""
    client.force_login(player)
    api, board = Api(player), notation.write_board(deal(DEAL))
    review = api.get(f"/games/{own.id}/review").json()
    paths = [f"/games/{own.id}/solution", f"/analysis?deal={DEAL}", f"/games/{leaders.id}/review"]
    paths += [f"/api/v1/games/{leaders.id}/{route}" for route in ("log", "notation", "time")]
    paths += [f"/compare/{own.id}/{leaders.id}", f"/compare/{leaders.id}/{own.id}"]
    paths += [f"/api/v1/games/{own.id}/compare/{leaders.id}", f"/games/{leaders.id}/compare"]
    paths += [f"/daily/{daily.date}/solution" for daily in Daily.objects.filter(deal=DEAL)]
    return {
        review["solver"] is not None,
        review["sealed_until"] is None,
        api.get(f"/games/{leaders.id}").json()["board"] is not None,
        api.post("/games", {"deal": DEAL}).status_code != 403,
        api.post("/games", {"board": board}).status_code != 403,
        client.post(f"/beat/{leaders.id}").status_code != 403,
        *(client.get(path).status_code != 403 for path in paths),
    }


def test_only_a_win_or_an_established_players_end_lifts_the_seal(attempt, client, later):
    leaders = attempt(guest(), WIN)
    players = [guest(), account(), established(), moderator()]
    games = [*(attempt(player, LOSS) for player in players), attempt(guest(), WIN)]
    found = [what_is_open(client, game.player, game, leaders) for game in games]
    assert found == [{False}, {False}, {True}, {True}, {True}]
    later(26 * 3600)
    assert what_is_open(client, games[0].player, games[0], leaders) == {True}


def test_a_newcomer_who_loses_keeps_their_game_and_is_told_when_the_rest_opens(
    attempt, client, bob, later
):
    game = attempt(bob, LOSS)
    client.force_login(bob)
    assert log.verify(Api(bob).get(f"/games/{game.id}/log").json()).moves == 5
    review = Api(bob).get(f"/games/{game.id}/review").json()
    assert (len(review["moves"]), review["verdict"]) == (5, "winnable")
    assert review["solver"] is review["saving_line"] is review["saving_move"] is None
    paths = [f"/games/{game.id}/result", f"/games/{game.id}/review"]
    for path in [*paths, "/daily"] if game.kind == "daily" else paths:
        page = client.get(path).text
        assert "The solution opens in" in page
        assert not any(link in page for link in ("/solution", "/analysis?", f"/deals/{DEAL}"))
        assert "/compare" not in page
    later(26 * 3600)
    page = client.get(paths[1]).text
    assert "The solution opens in" not in page
    assert all(link in page for link in ("/solution", "/analysis?", f"/deals/{DEAL}"))


def test_a_loser_with_a_row_by_score_is_offered_no_solution(db, client, bob):
    daily(bob, LOSS)
    client.force_login(bob)
    assert "as practice" not in client.get(f"/daily/{today()}?by=score").text


def win_on(player, days_ago, *mode, **fields):
    at = timezone.now() - timedelta(days=days_ago)
    result = made_up_result(player, *mode, deal=days_ago + 1, finished_at=at, **fields)
    do_due_work()
    return result


def is_established(player):
    return Player.objects.get(pk=player.pk).established


def test_it_takes_ranked_wins_that_count_on_three_different_days(db, mod):
    player = account()
    for days_ago in (9, 9, 8):
        win_on(player, days_ago)
    win_on(player, 7, PRACTICE)
    win_on(player, 6, hinted=True)
    win_on(player, 5, status="resigned")
    held = win_on(player, 4, held=True)
    assert not is_established(player)
    rule(Action.CLEAR, held.game, mod)
    assert is_established(player)
    strike = rule(Action.STRIKE, held.game, mod)
    assert not is_established(player)
    reverse(strike, mod)
    assert is_established(player)


def test_a_guests_wins_count_once_they_have_an_account_and_the_audit_repairs_it(ann):
    for days_ago in (3, 2, 1):
        win_on(ann, days_ago)
    assert not is_established(ann)
    set_password(ann, PASSWORD)
    do_due_work()
    assert is_established(ann)
    other = account()
    do_due_work()
    Player.objects.filter(pk=other.pk).update(has_record=True)
    assert any(other.id in problem for problem in audit())
    assert not is_established(other)
