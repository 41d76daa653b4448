"""The leaderboards of months, streaks, solo periods and ratings."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games import log
from games.daily.attempts import start_attempt
from games.daily.days import today
from games.daily.models import Daily
from games.jobs.running import do_due_work
from games.players.accounts import set_password
from leaderboards.boards.models import Entry
from leaderboards.boards.specs import Period, Span, Streak
from leaderboards.moderation.models import Action
from leaderboards.profiles.statistics import Profile
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.scoring.distribution import spread
from leaderboards.scoring.monthly import day_points
from leaderboards.scoring.orders import Order
from tests.support.cases import WIN
from tests.support.jobs import record_pending_results, waiting_keys
from tests.support.leaderboards import (
    daily_leaderboard,
    month_leaderboard,
    rating_leaderboard,
    solo_leaderboard,
    streak_leaderboard,
)
from tests.support.races import move_to, public
from tests.support.site import PASSWORD
from tests.support.stored import (
    account,
    at_once,
    daily,
    finish,
    guest,
    known_daily,
    play,
    reverse,
    rule,
    solo,
)

FEBRUARY = date(2027, 2, 1)
LOSE = [log.Resign()]


@pytest.fixture
def on(time_machine, db):
    """Go to noon, or another hour, of a day in February, whose first is a Monday."""

    def go(day, hour=12):
        time_machine.move_to(datetime(2027, 2, 1, tzinfo=UTC) + timedelta(day - 1, hours=hour))
        do_due_work()

    go(1)
    return go


def values(ranking):
    return [(one.result.player.username, one.value) for one in ranking.page(100)]


def streaks(player, streak=Streak.DAILY):
    """The current and longest streak on the leaderboards, which must match the profile."""
    found = [streak_leaderboard(streak, span).row_of(player) for span in Span]
    lengths = tuple(row.value if row else 0 for row in found)
    profile = Profile(player)
    assert lengths == (profile.daily_streak if streak == Streak.DAILY else profile.win_streak)
    return lengths


def test_a_days_points_fall_evenly_from_100_to_20():
    assert [day_points(rank, 5) for rank in range(1, 6)] == [100, 80, 60, 40, 20]
    assert (day_points(1, 1), day_points(2, 100_000)) == (100, 99)


def test_the_median_of_two_wins_is_halfway_between_them():
    assert spread([40_000, 61_000]).median_ms == 50_500


def test_the_spread_is_not_stretched_by_one_slow_win():
    assert spread([1000 * s for s in [*range(30, 50), 9000]]) == (
        40_000,
        5000,
        [0, 0, 0, 0, 0, 0, 5, 5, 5, 5, 0, 1],
    )


def test_a_monthly_table_adds_up_placings_and_follows_each_ruling(on, ann, bob, mod):
    cheat = daily(guest("Cheat"), WIN, 100)
    daily(ann, WIN, 200), daily(bob, WIN, 300), daily(guest("Loser"), LOSE)
    on(2)
    daily(bob)
    month = month_leaderboard(FEBRUARY)
    assert values(month) == [("Bob", 120), ("Cheat", 100), ("Ann", 60)]
    strike = rule(Action.STRIKE, cheat, mod)
    assert values(month) == [("Bob", 120), ("Ann", 100)]
    void = rule(Action.VOID, Daily.objects.get(date=today()), mod)
    assert values(month) == [("Ann", 100), ("Bob", 20)]
    reverse(strike, mod), reverse(void, mod)
    assert values(month) == [("Bob", 120), ("Cheat", 100), ("Ann", 60)]


def test_a_monthly_table_drops_the_five_worst_days_and_ends_with_its_month(on, ann, bob):
    for day in range(1, 30):
        on(day)
        daily(ann, WIN, 200)
        if day > 5:
            daily(bob, WIN, 100)
    assert values(month_leaderboard(FEBRUARY)) == [("Bob", 2300), ("Ann", 500 + 18 * 20)]
    assert values(month_leaderboard(date(2027, 3, 1))) == [("Bob", 100), ("Ann", 20)]


def test_a_daily_streak_lasts_until_the_next_day_cannot_be_won(on, ann):
    for day in (1, 2, 3, 5, 6):
        on(day)
        daily(ann)
    assert streaks(ann) == (2, 3)
    on(8, hour=0.9)
    assert streaks(ann) == (2, 3)
    on(8, hour=1.1)
    assert streaks(ann) == (0, 3)


def test_a_lost_or_struck_daily_ends_the_streak_at_once(on, ann, bob, mod):
    daily(ann), daily(bob)
    on(2)
    daily(ann, LOSE)
    strike = rule(Action.STRIKE, daily(bob), mod)
    assert streaks(ann) == streaks(bob) == (0, 1)
    reverse(strike, mod)
    assert streaks(bob) == (2, 2)


def test_a_voided_day_is_left_out_of_every_streak(on, ann, bob, mod):
    loser, gone = guest(), guest()
    for day, players in [(1, [ann, bob, loser, gone]), (2, [ann]), (3, [ann, bob, loser])]:
        on(day)
        for player in players:
            daily(player)
        if day == 2:
            daily(loser, LOSE)
    everyone = (ann, bob, loser, gone)
    before = [streaks(player) for player in everyone]
    assert before == [(3, 3), (1, 1), (1, 1), (0, 1)]
    void = rule(Action.VOID, Daily.objects.get(date=date(2027, 2, 2)), mod)
    assert [streaks(player) for player in everyone] == [(2, 2), (2, 2), (2, 2), (1, 1)]
    assert daily_leaderboard(date(2027, 2, 2), Order.SCORE).total() == 0
    reverse(void, mod)
    assert [streaks(player) for player in everyone] == before


def test_a_streak_goes_by_the_sites_days_wherever_the_player_is(on, ann, settings, client):
    settings.TIME_ZONE = "Pacific/Auckland"
    for day, hour in [(1, 10.99), (1, 11.5), (3, 10)]:
        on(day, hour)
        daily(ann)
    for zone in ("Pacific/Honolulu", "Asia/Tokyo"):
        with timezone.override(zone):
            assert client.get(f"/api/v1/players/{ann.id}").json()["daily_streak"]["current"] == 3


@pytest.mark.parametrize(
    "ending", [LOSE, [log.Expire()], [log.Hint(), *WIN]], ids=["resigned", "expired", "hinted"]
)
def test_what_ends_a_win_streak(ann, later, ending):
    for actions in (WIN, WIN, ending, WIN):
        solo(ann, actions)
        later(200)
    assert streaks(ann, Streak.SOLO) == (1, 2)


def test_a_held_win_counts_in_a_streak_once_cleared_and_ends_it_once_struck(
    ann, mod, later, settings
):
    settings.FREECELL_REVIEW_PACE = 8
    games = []
    for ms_each in (1000, 10, 1000):
        games.append(solo(ann, WIN, ms_each))
        later(200)
    assert streaks(ann, Streak.SOLO) == (2, 2)
    clearing = rule(Action.CLEAR, games[1], mod)
    assert streaks(ann, Streak.SOLO) == (3, 3)
    reverse(clearing, mod)
    assert streaks(ann, Streak.SOLO) == (2, 2)
    rule(Action.STRIKE, games[1], mod)
    assert streaks(ann, Streak.SOLO) == (1, 1)


def test_solo_leaderboards_of_today_this_week_and_all_time(on, ann):
    def bests():
        pages = (solo_leaderboard(Order.TIME, period).page(9) for period in Period)
        return [page[0].value // len(WIN) if page else None for page in pages]

    for day, ms_each in [(7, 100), (8, 200), (9, 300)]:
        on(day)
        solo(ann, WIN, ms_each)
    assert bests() == [300, 200, 100]
    on(15, hour=0.1)
    assert bests() == [None, None, 100]
    assert not Entry.objects.exclude(expires_at=None).exists()


def test_a_site_that_ranks_accounts_only_ranks_a_guests_games_once_they_register(ann, settings):
    daily(ann, WIN, 100), daily(account("Member"), WIN, 200)
    settings.FREECELL_RANK_GUESTS = False
    do_due_work()
    ranking, month = (
        daily_leaderboard(today(), Order.TIME),
        month_leaderboard(today()),
    )
    assert (values(month), ranking.total(), ranking.row_of(ann)) == ([("Member", 100)], 1, None)
    set_password(ann, PASSWORD)
    do_due_work()
    assert (values(month), ranking.row_of(ann).rank) == ([("Ann", 100), ("Member", 20)], 1)


def test_removing_a_cheat_corrects_everyones_ranks_and_ratings(mod, time_machine, draws):
    cheat, second, third = players = [account("Cheat"), account("Second"), account("Third")]
    race_id, games = public(time_machine, draws, *players)
    for pace, game in enumerate(games, 1):
        finish(game, WIN, 100 * pace)
    move_to(time_machine, race_id, 300)
    for pace, player in enumerate(players, 1):
        daily(player, WIN, pace), solo(player, WIN, pace)
    ratings, before = rating_leaderboard(), values(rating_leaderboard())
    assert [name for name, _ in before] == ["Cheat", "Second", "Third"]

    ruling = rule(Action.UNRANK, cheat, mod)
    assert not Entry.objects.filter(player=cheat).exists()
    assert daily_leaderboard(today(), Order.TIME).row_of(third).rank == 2
    assert ratings.row_of(second).value > before[1][1]
    reverse(ruling, mod)
    assert values(ratings) == before


def test_processes_that_sync_at_once_make_one_entry_each(committed_db, caplog):
    known_daily()
    for _ in range(5):
        play(start_attempt(guest(), autoplay=True)[0], WIN)
    record_pending_results()
    at_once(do_due_work)
    assert not waiting_keys(RANK_PLAYER)
    assert [points for _, points in values(month_leaderboard(today()))] == [
        100,
        80,
        60,
        40,
        20,
    ]
    assert not caplog.records
