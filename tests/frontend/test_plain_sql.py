"""What is read in plain SQL agrees with what Django's own queries read."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from frontend.sockets.identity import Credentials, identify
from games import log
from games.daily.days import today
from games.daily.models import Daily
from games.infra.plain_sql import by_id, daily_with_attempt, day_before
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.models import DaySummary, Entry
from leaderboards.boards.plain_sql import current_streak, ranking_facts
from leaderboards.boards.reading import leaderboard
from leaderboards.moderation.effects import moderators_rulings
from leaderboards.moderation.models import Action, Ruling
from leaderboards.results.changes import queue_players_for_ranking
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.stored import account, daily, guest, known_daily, moderator, play, practice, rule


def stored_values(instance):
    values = (getattr(instance, field.attname) for field in instance._meta.concrete_fields)
    return [(type(value), value) for value in values]


def test_an_instance_has_the_values_and_types_that_django_gives_it(db):
    daily(account())
    DaySummary.objects.update_or_create(day=today(), defaults={"spread": {"counts": [1]}})
    for model in (Player, Daily, Result, Entry, DaySummary):
        expected = model.objects.first()
        assert stored_values(by_id(model, expected.pk)) == stored_values(expected)
    assert by_id(Player, "nobody") is None


def test_a_daily_comes_with_whether_that_player_has_an_attempt(db):
    played, other = daily(guest()).player, guest()
    assert daily_with_attempt(Daily, today(), played.id) == (known_daily(), True)
    assert daily_with_attempt(Daily, today(), other.id) == (known_daily(), False)
    assert daily_with_attempt(Daily, today() + timedelta(days=9), played.id) is None


def test_the_day_before_skips_days_without_a_daily(db):
    days = [today() - timedelta(days=ago) for ago in (9, 5, 1)]
    Daily.objects.bulk_create(Daily(date=day, deal=1, closes_at=timezone.now()) for day in days)
    assert [day_before(day) for day in days] == [None, *days[:2]]


def test_a_leaderboard_lists_its_entries_with_and_without_guests_and_a_club(db, settings):
    players = [account(), guest(), account(), guest(), account()]
    for player, ms_each in zip(players, (900, 500, 700, 800, 600), strict=True):
        daily(player, WIN, ms_each)
    club = club_of(*players[:3])
    for ranks_guests, among, total in [(1, None, 5), (0, None, 3), (1, club, 3), (0, club, 2)]:
        settings.FREECELL_RANK_GUESTS = bool(ranks_guests)
        ranking = leaderboard(specs.daily(today(), Order.TIME), club=among)
        results = [entry.result for entry in ranking.entries()]
        rows = ranking.page(9)
        assert [(row.rank, row.result) for row in rows] == list(enumerate(results, 1))
        assert ranking.total() == len(results) == total
        assert (ranking.leaders(), ranking.median()) == (results[:3], results[total // 2])
        places = list(filter(None, map(ranking.place_of, players)))
        assert sorted(place.row for place in places) == rows
        for place in places:
            assert ranking.total(place) == total
            assert [ranking.page(2, at, place) for at in range(6)] == [
                rows[at : at + 2] for at in range(6)
            ]


def test_a_current_streak_lasts_until_its_entry_expires(db):
    player = daily(guest()).player
    key = specs.streaks(specs.Streak.DAILY, specs.Span.CURRENT).key
    assert current_streak(player.id, key, timezone.now()) == [(1, today())]
    assert current_streak(player.id, key, player.entries.get(leaderboard=key).expires_at) == []


@pytest.mark.parametrize("day_is_voided", [False, True])
def test_the_facts_of_a_ranking(db, day_is_voided):
    won, lost = daily(guest()), daily(guest(), [log.Resign()])
    assert ranking_facts(won.id) == (True, False, True, False, 0, 1)
    unrecorded = play(practice(won.player), WIN)
    assert ranking_facts(unrecorded.id) == (False, True, False, False, 0, None)

    Ruling.objects.create(action=Action.HOLD, player=lost.player, game=lost)
    if day_is_voided:
        rule(Action.VOID, known_daily(), moderator())
    queue_players_for_ranking([lost.player_id])
    counted = moderators_rulings().count()
    assert counted == day_is_voided
    assert ranking_facts(lost.id) == (True, True, False, True, counted, None)
    assert ranking_facts(won.id).has_rulings == day_is_voided


def test_a_session_ends_when_it_expires_and_with_its_players_password_or_account(db, client):
    def player_after(change):
        client.force_login(player := account())
        session = Credentials(session_key=client.session.session_key)
        assert identify(session) == player
        change(Player.objects.filter(pk=player.pk))
        return identify(session)

    assert player_after(lambda _: Session.objects.update(expire_date=timezone.now())) is None
    assert player_after(lambda player: player.update(password="another")) is None
    assert player_after(lambda player: player.update(is_active=False)) is None
