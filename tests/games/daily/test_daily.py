import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import transaction

from games import log
from games.daily.attempts import give_up_attempt, start_attempt, turnout
from games.daily.days import end_of, today, todays_daily
from games.daily.models import Daily
from games.play import live_game_cache
from games.play.lifecycle import expire_overdue_games
from games.refusal import Refusal
from games.store.models import Game
from games.store.reading import replay
from games.store.writer import Writer
from tests.support.stored import at_once, guest, known_daily, play, practice


def test_the_deal_is_stored_and_the_next_day_has_another(db, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 23, 59, tzinfo=UTC), tick=False)
    first = todays_daily()
    assert (first.date, first.closes_at) == (date(2027, 3, 1), datetime(2027, 3, 2, tzinfo=UTC))
    assert todays_daily().deal == first.deal
    assert Daily.objects.count() == 1
    time_machine.shift(60)
    assert todays_daily().deal != first.deal


def test_the_deal_does_not_follow_from_the_date(db, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, tzinfo=UTC), tick=False)
    deals = set()
    for _ in range(5):
        with transaction.atomic():
            deals.add(todays_daily().deal)
            transaction.set_rollback(True)
    assert len(deals) > 1
    assert all(1_000_000 < deal < 2**31 for deal in deals)


def test_the_deal_is_one_that_nobody_has_played_here(ann, draws):
    practice(ann, 5)
    draws(5, 6)
    assert todays_daily().deal == 6


def test_concurrent_first_requests_get_the_same_deal(committed_db):
    assert {daily.deal for daily in at_once(todays_daily)} == {Daily.objects.get().deal}


def test_a_site_can_keep_its_own_time_zone(settings, time_machine):
    settings.TIME_ZONE = "America/New_York"
    time_machine.move_to(datetime(2027, 3, 14, 4, tzinfo=UTC))
    assert today() == date(2027, 3, 13)
    # The clocks go forward on the 14th.
    assert end_of(date(2027, 3, 13)) == datetime(2027, 3, 14, 5, tzinfo=UTC)
    assert end_of(date(2027, 3, 14)) == datetime(2027, 3, 15, 4, tzinfo=UTC)


def test_each_player_has_one_attempt_on_the_same_deal(ann, bob):
    game, started = start_attempt(ann, autoplay=True)
    assert started
    play(game, [log.Resign()])
    assert start_attempt(ann, autoplay=True) == (game, False)
    assert start_attempt(bob, autoplay=True)[0].deal == game.deal
    assert turnout(today()) == (1, 1)


def test_several_tabs_at_once_start_one_attempt(committed_db, ann):
    answers = at_once(lambda: start_attempt(ann, autoplay=True))
    assert {game for game, _ in answers} == {Game.objects.get()}
    assert sum(started for _, started in answers) == 1


def test_an_attempt_expires_an_hour_after_its_days_end(ann, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 23, 30, tzinfo=UTC), tick=False)
    game, _ = start_attempt(ann, autoplay=True)
    time_machine.shift(timedelta(minutes=89, seconds=59))
    expire_overdue_games()
    assert replay(game).state.status == "playing"
    time_machine.shift(timedelta(hours=5))
    expire_overdue_games()
    state = replay(game).state
    assert (state.status, state.at_ms) == ("expired", 90 * 60_000)


def test_an_attempt_that_was_given_up_cannot_be_played(ann):
    give_up_attempt(ann, todays_daily())
    with pytest.raises(Refusal) as refused:
        start_attempt(ann, autoplay=True)
    assert refused.value.code == "attempt_spent"


async def test_a_new_attempts_first_socket_needs_no_query(committed_db, monkeypatch):
    games = live_game_cache.LiveGameCache(Writer())
    following = asyncio.create_task(games.follow())
    await asyncio.sleep(0)
    [(game, _)] = await asyncio.to_thread(
        at_once, lambda: known_daily() and start_attempt(guest("Cy"), autoplay=False), 1
    )
    [stored] = await asyncio.to_thread(at_once, lambda: replay(game), 1)
    monkeypatch.setattr(live_game_cache, "in_thread", None)
    live = await games.open(game.id)
    following.cancel()
    assert (live.events, live.state, live.game.player.username) == (*stored, "Cy")
