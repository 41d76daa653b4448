from datetime import timedelta

import pytest

from games import log
from games.access import seen_by
from games.daily.attempts import give_up_attempt, start_attempt
from games.refusal import Refusal
from games.solo.starting import start_solo
from games.store.reading import replay
from tests.support.cases import WIN
from tests.support.stored import established, known_daily, play, practice

NOTHING, CARDS, EVERYTHING = (False, False), (True, False), (True, True)


def seen(game, viewer):
    allowed = seen_by(viewer, game).access(ended=replay(game).state.ended)
    return allowed.cards, allowed.log


def attempt(player):
    return start_attempt(player, autoplay=True)[0]


@pytest.fixture
def daily(db):
    return known_daily()


def test_a_daily_game_is_sealed_until_an_established_viewers_attempt_has_ended(daily, ann, bob):
    game, bob = attempt(ann), established(bob)
    assert [seen(game, viewer) for viewer in (None, bob, ann)] == [NOTHING, NOTHING, CARDS]
    bobs = attempt(bob)
    assert seen(game, bob) == NOTHING
    play(bobs, [log.Resign()])
    assert seen(game, bob) == CARDS
    assert seen(bobs, ann) == NOTHING
    play(game, WIN)
    assert [seen(game, viewer) for viewer in (None, bob, ann)] == [NOTHING, EVERYTHING, EVERYTHING]


def test_the_seal_lifts_when_the_last_attempt_must_have_ended(daily, ann, time_machine):
    game = play(attempt(ann), WIN)
    time_machine.move_to(daily.closes_at + timedelta(minutes=59, seconds=59), tick=False)
    assert seen(game, None) == NOTHING
    time_machine.shift(1)
    assert seen(game, None) == EVERYTHING


def test_having_played_one_day_unseals_no_other_day(daily, ann, bob, time_machine):
    play(attempt(bob), WIN)
    time_machine.move_to(daily.closes_at)
    assert seen(attempt(ann), bob) == NOTHING


def test_the_seal_covers_every_game_on_the_deal(daily, ann, bob):
    with pytest.raises(Refusal) as refused:
        practice(ann, daily.deal)
    assert refused.value.code == "sealed"
    play(attempt(ann), WIN)
    game = practice(ann, daily.deal)
    assert [seen(game, viewer) for viewer in (None, bob, ann)] == [NOTHING, NOTHING, EVERYTHING]


def test_giving_up_lifts_a_moderators_seal_but_is_refused_during_an_attempt(daily, ann, bob, mod):
    game = attempt(ann)
    with pytest.raises(Refusal, match="finish or resign it first"):
        give_up_attempt(ann, daily)
    give_up_attempt(bob, daily)
    give_up_attempt(mod, daily)
    assert (seen(game, bob), seen(game, mod)) == (NOTHING, CARDS)


def test_other_games_are_open_but_a_ranked_log_waits_for_the_end(daily, ann):
    assert seen(practice(ann, 1), None) == EVERYTHING
    solo = start_solo(ann, autoplay=True)
    assert seen(solo, None) == seen(solo, ann) == CARDS
    assert seen(play(solo, [log.Resign()]), None) == EVERYTHING
