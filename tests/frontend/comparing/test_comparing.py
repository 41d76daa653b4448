"""Comparing two games, and what a result and a review say of a game's time."""

import html
import re
from datetime import timedelta

import pytest

from games import log, rules, solver
from games.daily.days import today
from games.daily.models import Daily
from games.modes import PRACTICE
from games.outages.models import Outage
from games.watching import reviews
from leaderboards.deals.models import DealFacts
from leaderboards.moderation.models import Action
from tests.support.api import Api, refusal
from tests.support.cases import DEAL, WIN
from tests.support.challenges import new_challenge, play_challenge
from tests.support.clubs import club_of
from tests.support.stored import daily, finish, guest, made_up_result, play, practice, rule, solo
from tests.support.tournaments import RESIGN, new_set, play_next

SHORT_WIN = solver.solve(rules.deal(DEAL)).line.moves


def page(client, viewer, path):
    client.force_login(viewer)
    text = re.sub("<script.*?</script>|<[^>]*>", " ", client.get(path, follow=True).text)
    return " ".join(html.unescape(text).split())


def panel(client, game, viewer=None):
    return page(client, viewer or game.player, f"/games/{game.id}/result")


def slow_start(game, first_ms=33_000):
    return finish(play(game, WIN[:1], first_ms), WIN[1:])


def compared(viewer, one, other):
    return Api(viewer).get(f"/games/{one.id}/compare/{other.id}")


def test_a_comparison_says_where_the_time_went_and_the_lines_part(client, ann, bob):
    slow, steady = slow_start(practice(ann)), finish(practice(bob), WIN)
    found = compared(None, slow, steady).json()
    assert [(one["cards_home"], one["lost_ms"]) for one in found["stretches"]] == [
        (0, 32_000), (13, 0), (26, 0), (39, 0), (52, 0),
    ]  # fmt: skip
    assert found["same_moves"] == len(WIN)
    assert "First move 0:33.0 0:01.0 +0:32.0" in page(
        client, ann, f"/compare/{slow.id}/{steady.id}"
    )

    quitter = finish(practice(bob), [*WIN[:3], log.Undo(), log.Resign()])
    found = compared(None, steady, quitter).json()
    assert found["same_moves"] == 2
    assert [one["parting_move"] for one in found["games"]] == [
        {"card": WIN[2].card, "to": WIN[2].to}, None,
    ]  # fmt: skip
    assert [one["lost_ms"] for one in found["stretches"]] == [0, None, None, None, None]
    text = page(client, ann, f"/compare/{quitter.id}/{steady.id}")
    assert "They part after 2 moves." in text
    assert "Up to Later game Earlier game" in text


def test_what_cannot_be_compared_is_refused_with_its_cause(client, ann):
    won, elsewhere = finish(practice(ann), WIN), finish(practice(ann, 7), RESIGN)
    for other, status, cause in [
        (won, 400, "compared with itself"),
        (elsewhere, 400, "not on the same deal"),
        (practice(ann), 409, "once both have ended"),
    ]:
        answer = compared(ann, won, other)
        assert (answer.status_code, cause in answer.json()["message"]) == (status, True)
        assert cause in page(client, ann, f"/compare/{other.id}/{won.id}")


def test_a_hidden_game_is_refused_on_either_side_whatever_its_deal(ann, bob):
    own = finish(practice(bob, 7), RESIGN)
    private = play_next(new_set(ann, club=club_of(ann, private=True)), ann)
    blind = play_next(new_set(ann, deals=[8], blind=True), ann, RESIGN)
    for hidden, why in [(private, "not_found"), (blind, "sealed"), (daily(ann), "sealed")]:
        assert refusal(compared(bob, own, hidden))[1] == why
        assert refusal(compared(bob, hidden, own))[1] == why


def test_a_leaderboards_row_leads_to_the_viewers_own_game(client, ann, bob):
    theirs, own = daily(ann), daily(bob, WIN, 2000)
    finish(practice(bob), WIN, 500)
    client.force_login(bob)
    [link] = re.findall(r'compare-link" href="([^"]+)', client.get(f"/daily/{today()}").text)
    assert client.get(link).url == f"/compare/{own.id}/{theirs.id}"
    assert link in client.get(f"/games/{theirs.id}/result").text
    assert "no ended game on this deal" in page(client, ann, link)
    solo(ann)
    assert "compare-link" not in client.get("/leaderboards/solo").text


def test_a_wins_review_leads_with_time_and_does_not_wait_for_the_solver(client, ann, monkeypatch):
    monkeypatch.setattr(reviews.Reviewer, "wait_for", lambda *_: pytest.fail("It waited"))
    rival = finish(practice(guest("Cat")), WIN)
    game = finish(play(play(practice(ann), WIN[:1], 33_000), [log.Undo()], 4000), WIN)
    text = page(client, ann, f"/games/{game.id}/review")
    assert "The first move took 0:33.0, which is 28% of the game." in text
    assert "1 undone move cost 0:04.0" in text
    assert "Splits against Cat" in text
    assert f'href="/games/{game.id}?at=0"' in client.get(f"/games/{game.id}/review").text

    began_at = game.started_at + timedelta(seconds=1)
    Outage.objects.create(began_at=began_at, ended_at=began_at + timedelta(seconds=20))
    found = Api().get(f"/games/{game.id}/time").json()
    assert [think["spent_ms"] for think in found["thinks"]] == [4000, 3000, 1000]
    assert (found["outage_ms"], found["rival"]) == (30_000, rival.id)
    assert {split["at_ms"] - split["other_ms"] for split in found["splits"]} == {37_000}


def test_a_review_leads_with_moves_where_they_decide(client, ann, monkeypatch):
    monkeypatch.setattr(reviews.Reviewer, "wait_for", lambda _, job: job())
    monkeypatch.setattr(reviews, "measure_moves", lambda *_: [])
    game = play_next(new_set(ann, by="moves"), ann)
    text = page(client, ann, f"/games/{game.id}/review")
    assert text.index("no single move to improve on") < text.index("Where the time went")
    api = Api(ann)
    assert (
        api.get(f"/games/{game.id}/review").json()["time"]
        == api.get(f"/games/{game.id}/time").json()
    )


def test_a_slower_but_shorter_win_is_a_personal_best_by_moves_and_meets_par(client, ann, bob, mod):
    DealFacts.objects.create(deal=DEAL, variant="freecell", verdict="winnable", par=len(SHORT_WIN))
    first = finish(practice(ann), WIN, 500)
    assert "Personal best" not in panel(client, first)
    shorter = finish(practice(ann), SHORT_WIN, 3000)
    text = panel(client, shorter)
    assert f"by moves on this deal −{len(WIN) - len(SHORT_WIN)} Exactly par" in text
    assert "by time on this deal" not in text
    assert "Splits against your best" in text
    assert "by time on this deal" in panel(client, first)
    assert "Personal best" not in panel(client, shorter, bob)
    hinted = finish(practice(ann), [log.Hint(), *SHORT_WIN], 300)
    assert "Personal best" not in panel(client, hinted)
    assert "by time on this deal" in panel(client, first)
    rule(Action.STRIKE, shorter, mod)
    assert "Exactly par" not in panel(client, shorter)
    assert "Personal best" not in panel(client, first)


def test_an_overall_best_is_among_the_ranked_wins_that_count_in_its_variant(client, ann):
    made_up_result(ann, deal=1, time_ms=80_000, moves=len(WIN))
    quick = {"deal": 2, "time_ms": 1000, "moves": 9}
    made_up_result(ann, PRACTICE, **quick)
    for other in ({"variant": "bakers"}, {"hinted": True}, {"held": True}, {"status": "resigned"}):
        made_up_result(ann, **quick, **other)
    game = daily(ann)
    Daily.objects.update(par=len(WIN) + 2)
    assert "Personal best by time in FreeCell −0:01.0 2 moves under par" in panel(client, game)


def test_a_challenges_two_games_are_compared_only_by_its_players_once_it_is_over(client, ann, bob):
    challenge = new_challenge(ann, bob)
    first = play_challenge(challenge, ann)
    assert "Splits" not in panel(client, first)
    second = play_challenge(challenge, bob, WIN, 2000)
    text = panel(client, second)
    assert "Splits against Ann Compare" in text
    assert "Beat my time" not in text
    assert compared(ann, first, second).status_code == 200
    assert refusal(compared(guest(), first, second)) == (404, "not_found")


def test_the_panel_offers_to_challenge_its_player(client, ann, bob):
    game = solo(ann)
    for viewer, query in [(ann, ""), (bob, f"?to={ann.id}")]:
        client.force_login(viewer)
        assert f'href="/challenges/new{query}"' in client.get(f"/games/{game.id}/result").text
