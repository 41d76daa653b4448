"""The typical time, in the API and on the page."""

from datetime import UTC, datetime

from django.db import connection
from django.test import Client

from games.jobs.running import do_due_work
from games.modes import PRACTICE
from games.tournaments import organising
from leaderboards.moderation.models import Action
from leaderboards.privacy.adopting import adopt
from leaderboards.profiles.progress import Progress
from leaderboards.scoring import typical_times
from tests.support.api import Api
from tests.support.clubs import club_of
from tests.support.stored import account, bot, daily, guest, made_up_result, reverse, rule
from tests.support.tournaments import new_set, next_game, play_next


def wins(player, seconds, first_deal=1, **fields):
    return [
        made_up_result(player, deal=deal, time_ms=1000 * each, **fields)
        for deal, each in enumerate(seconds, first_deal)
    ]


def typical(player):
    return Api().get(f"/players/{player.id}").json()["typical_time_ms"]


def anns_page():
    """Its history is filtered, since a made-up result has no snapshot to list."""
    return Client().get("/players/Ann?kind=race").text


def own_typical(player):
    return Api(player).get("/me").json()["typical_time_ms"]


def test_a_hint_counts_as_a_loss_so_that_it_cannot_dodge_one(ann):
    wins(ann, [100] * 5)
    made_up_result(ann, hinted=True, time_ms=5)
    assert typical(ann) == round(100_000 / (5 / 6) ** 0.5)


def test_it_takes_five_ranked_classic_games_that_count(client, ann, mod):
    first, *_ = wins(ann, [100] * 4)
    made_up_result(ann, PRACTICE)
    made_up_result(ann, variant="bakers")
    held = made_up_result(ann, time_ms=100_000, held=True)
    assert typical(ann) is None
    client.force_login(ann)
    assert "after 1 more ranked classic game" in client.get("/players/Ann?kind=race").text
    rule(Action.CLEAR, held.game, mod)
    assert typical(ann) == own_typical(ann) == 100_000
    strike = rule(Action.STRIKE, first.game, mod)
    assert typical(ann) is None
    reverse(strike, mod)
    made_up_result(ann, status="resigned", time_ms=5)
    assert 105_000 < typical(ann) < 110_000


def test_it_allows_for_other_people_whose_games_count(ann, bob, mod):
    wins(ann, [200] * 5)
    wins(bot(), [9] * 5 + [1] * 5)
    assert typical(ann) == 200_000
    wins(bob, [200] * 5 + [50] * 5)
    assert typical(ann) < 170_000
    rule(Action.UNRANK, bob, mod)
    assert typical(ann) == 200_000


def test_a_blind_event_changes_nothing_until_it_closes(ann, bob, later, monkeypatch):
    # Bob's blind game would push his oldest one out.
    monkeypatch.setattr(typical_times, "GAMES_PER_WITNESS", 7)
    wins(bob, [50, 60], first_deal=20), wins(bob, [200] * 5), wins(ann, [100] * 5)
    before = [ask(one) for one in (ann, bob) for ask in (typical, own_typical)]
    cup = new_set(ann, blind=True)
    play_next(cup, ann), play_next(cup, bob, ms_each=9000)
    assert [ask(one) for one in (ann, bob) for ask in (typical, own_typical)] == before
    later(3700)
    assert typical(ann) != before[0]


def test_a_private_event_counts_only_for_members_and_a_cancelled_game_is_no_loss(ann):
    wins(ann, [100] * 4)
    cup = new_set(ann, club=club_of(ann, private=True))
    play_next(cup, ann)
    assert (typical(ann), (before := own_typical(ann)) is None) == (None, False)
    next_game(cup, ann)
    organising.cancel(cup, ann)
    do_due_work()
    assert (ann.results.count(), own_typical(ann)) == (6, before)


def test_an_account_gets_the_games_of_its_guest(ann):
    wins(ann, [100] * 3), wins(cy := account(), [100] * 2, first_deal=9)
    adopt(ann.id, cy.id)
    assert typical(cy) == 100_000


def test_the_page_shows_the_trend_and_plots_each_month(db, time_machine, later):
    time_machine.move_to(datetime(2031, 1, 10, tzinfo=UTC))
    ann, bob = guest("Ann"), guest("Bob")
    for month, seconds, ms_each in [(1, 200, 3000), (3, 100, 1000)]:
        time_machine.move_to(datetime(2031, month, 15, tzinfo=UTC))
        daily(bob, ms_each=2000), daily(ann, ms_each=ms_each)
        later(3600)
        wins(ann, [seconds] * 30, first_deal=100 * month)
    progress = Progress(ann)
    assert [(day.month, ms) for day, ms in progress.typical_times] == [(1, 200_000), (3, 100_000)]
    assert [(day.month, share) for day, share in progress.daily_percentiles] == [(1, 0), (3, 100)]
    page = anns_page()
    for text in ("<dd>1:40</dd>", "1:40 faster than in January 2031", "by month", "on dailies"):
        assert text in page


def test_the_games_are_read_in_an_indexs_order(ann, bob):
    wins(ann, [100] * 5), wins(bob, [100] * 5)
    made = []

    def record(execute, sql, params, *rest):
        made.append((sql, params))
        return execute(sql, params, *rest)

    with connection.execute_wrapper(record):
        assert Progress(ann).typical_time_ms == 100_000
    by_id = "sqlite_autoindex_results_result_1"
    indexes = ["latest_in_variant", "unhinted_by_deal", by_id, "latest_in_variant", by_id]
    for (sql, params), index in zip(made, indexes, strict=True):
        if connection.vendor == "sqlite":
            plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}", params).fetchall())
            assert index in plan
            assert "B-TREE FOR ORDER BY" not in plan
            assert "SCAN result" not in plan
