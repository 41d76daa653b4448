"""The result panel, which the game page fetches when a game has ended."""

import html
import json
import re

import pytest
from django.utils import timezone

from games import log
from games.daily.attempts import start_attempt
from games.daily.models import Daily
from games.log import Resign
from games.log.history import progress_over_time
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.refusal import Refusal
from games.rules import DECK, Setup
from games.watching import reviews
from leaderboards.scoring.distribution import percentile
from tests.support.cases import BOARDS, DEAL, WIN, states
from tests.support.stored import established, finish, guest, known_daily, play, practice
from tests.support.tournaments import new_set, play_next


def panel(client, game):
    client.force_login(game.player)
    return client.get(f"/games/{game.id}/result")


def words(response):
    return " ".join(
        html.unescape(re.sub("<script.*?</script>|<[^>]*>", " ", response.text)).split()
    )


def primary_steps(response):
    return re.findall(r'class="button primary"[^>]*>([^<]*)', response.text)


def solo_game(player):
    return start_game(player, SOLO, Setup.from_deal(DEAL), autoplay=True)


def attempt(player):
    return start_attempt(player, autoplay=True)[0]


@pytest.mark.parametrize(
    ("rank", "total", "ahead_of"), [(1, 1, None), (1, 2, 100), (2, 2, 0), (37, 200, 81)]
)
def test_percentile(rank, total, ahead_of):
    assert percentile(rank, total) == ahead_of


def test_a_win_shows_par_the_scores_parts_its_rank_and_the_winners_progress(client, db):
    Daily.objects.filter(pk=known_daily().pk).update(par=31)
    games = [finish(attempt(guest(f"Pace{ms}")), WIN, ms) for ms in (500, 1000, 1500, 2000, 2500)]
    response = panel(client, games[1])
    bonus = 500 - 2 * len(WIN) - len(WIN)
    assert f"Moves {len(WIN)} Par 31 Rank" in words(response)
    assert f"Score {1640 + bonus}" in words(response)
    assert f"52 cards home × 20 1040 The win 600 Bonus: 500 − 2 × moves − seconds {bonus}" in words(
        response
    )
    assert "Rank 2 of 5 by time, ahead of 75%" in words(response)
    rival = response.context["rival"]
    assert (rival["label"], rival["marks"][-1]) == ("Pace500", (500 * len(WIN), 52))
    assert panel(client, games[0]).context["rival"]["label"] == "Pace1000"


def test_a_won_daily_speaks_of_the_streak_and_tomorrow(client, ann, bob):
    daily = known_daily()
    game = finish(attempt(ann), WIN)
    response = panel(client, game)
    assert "1 day in a row Win tomorrow to make it 2." in words(response)
    summary, details = response.text.lower().split("<details")
    assert ("verified" in summary, "verified" in details) == (False, True)
    left_ms = int(re.search(r'id="next-daily" data-left-ms="(\d+)"', response.text)[1])
    assert left_ms / 1000 == pytest.approx(
        (daily.closes_at - timezone.now()).total_seconds(), abs=30
    )
    assert primary_steps(response) == ["New solo game"]

    lost = panel(client, finish(attempt(bob), [log.Resign()]))
    assert ("in a row" in lost.text, "next-daily" in lost.text) == (False, True)
    watched = client.get(f"/games/{game.id}/result").text
    assert not re.search("in a row|next-daily|keep-games", watched)

    Daily.objects.update(closes_at=timezone.now())
    late = panel(client, game)
    assert "tomorrow" not in late.text
    assert primary_steps(late) == ["Today’s daily"]


def test_a_solo_win_shows_the_streak_that_it_reached(client, ann):
    for length in (1, 2):
        assert f"{length} solo win" in words(panel(client, finish(solo_game(ann), WIN)))
    assert "in a row" not in panel(client, finish(solo_game(ann), [log.Resign()])).text
    assert "in a row" not in panel(client, finish(practice(ann), WIN)).text


def test_only_a_guest_is_invited_to_keep_their_games(client, db):
    game = finish(practice(player := guest()), WIN)
    assert 'href="/account#sign-up"' in panel(client, game).text
    player.set_password("seven of diamonds")
    player.save()
    game.refresh_from_db()
    assert "sign-up" not in panel(client, game).text


def test_the_panel_of_a_game_that_is_not_the_one_on_the_leaderboard(client, ann):
    finish(practice(ann), WIN, 500)
    slower = panel(client, finish(practice(ann), WIN))
    assert "Your fastest game: Rank 1 of 1" in words(slower)
    assert "rank" not in slower.context["share"]
    hinted = panel(client, finish(practice(ann), [log.Hint(), *WIN]))
    assert "Games with hints aren’t ranked" in words(hinted)
    assert "with hints" in hinted.context["share"]
    unverified = words(panel(client, play(practice(ann), WIN)))
    assert ("Verifying" in unverified, "Rank" in unverified) == (True, False)


def test_the_share_text_of_a_sealed_deal_names_no_card_and_no_number(client, ann):
    known_daily()
    for game in (finish(attempt(ann), WIN), finish(practice(ann), WIN)):
        share = panel(client, game).context["share"]
        assert share.endswith("http://testserver/daily")
        assert f"{len(WIN)} moves" in share
        assert not set(re.findall(r"\w+", share)) & {str(DEAL), *DECK}


@pytest.mark.parametrize("part", ["result", "verdict"])
def test_neither_a_running_nor_a_sealed_game_has_a_result_panel(client, ann, part):
    assert client.get(f"/games/{practice(ann, 1).id}/{part}").status_code == 409
    known_daily()
    assert client.get(f"/games/{finish(attempt(ann), WIN).id}/{part}").status_code == 403


def test_a_busy_solver_is_said_to_be_busy(client, ann, monkeypatch):
    def refuse(*_):
        raise Refusal("unavailable", "Busy")

    monkeypatch.setattr(reviews.BACKGROUND, "run", refuse)
    game = finish(practice(ann), [log.Resign()])
    assert words(client.get(f"/games/{game.id}/verdict")) == "The solver is busy."


def test_progress_has_the_start_each_change_and_the_end():
    first = next(count for count, board in enumerate(BOARDS) if board.cards_home)
    steps = states([*WIN[:first], log.Undo(), log.Hint(), log.Resign()])
    assert progress_over_time("game", json.loads(json.dumps([step.event for step in steps]))) == [
        (0, 0),
        (first * 1000, BOARDS[first].cards_home),
        ((first + 1) * 1000, 0),
        ((first + 3) * 1000, 0),
    ]


def test_the_text_to_share_does_not_name_a_practice_deal_that_is_sealed_to_others(client, ann):
    cup = new_set(ann, deals=[secret := 1_987_654_321])
    play_next(cup, established(ann), [Resign()])
    game = finish(practice(ann, secret), [Resign()])
    client.force_login(ann)
    share = client.get(f"/games/{game.id}/result").context["share"]
    assert share.endswith(f"/games/{game.id}")
    assert str(secret) not in share
