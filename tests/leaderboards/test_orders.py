import random
from datetime import UTC, datetime, timedelta
from operator import attrgetter

import pytest

from config.management.repairing import repair_projections
from games import log
from games.refusal import Malformed
from games.rules import Move
from leaderboards.boards.versions import leaderboards_version
from leaderboards.moderation.models import Action, Ruling
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order
from tests.support.cases import DEAL, WIN
from tests.support.leaderboards import deal_leaderboard
from tests.support.stored import finish, guest, practice, reverse, rule


def games_on(order):
    return [row.result.game for row in deal_leaderboard(DEAL, order, None).page(100)]


def test_time_ranks_wins_only_and_score_ranks_every_ended_game(ann, bob):
    padded = [WIN[0], *[Move(WIN[0].card, cell) for cell in "ba"] * 10, *WIN[1:]]
    quick, short = finish(practice(ann), padded, 100), finish(practice(bob), WIN, 300)
    resigned = finish(practice(guest()), [*WIN[:40], log.Resign()], 1)
    practice(guest())
    assert games_on(Order.TIME) == [quick, short]
    assert games_on(Order.SCORE) == [short, quick, resigned]


@pytest.mark.parametrize("times", [1, 100])
def test_padding_never_raises_a_rank(ann, bob, times):
    padding = [Move(WIN[0].card, cell) for cell in "ba"] * times
    padded = finish(practice(ann), [WIN[0], *padding, *WIN[1:]], ms_each=0)
    plain = finish(practice(bob), WIN, ms_each=0)
    assert games_on(Order.TIME) == games_on(Order.SCORE) == [plain, padded]


def test_a_hinted_game_is_not_ranked(ann):
    finish(practice(ann), [log.Hint(), *WIN])
    assert Result.objects.get().won
    assert games_on(Order.SCORE) == []


@pytest.mark.parametrize("order", Order)
def test_ranks_pages_and_own_ranks_agree_with_a_plain_sort(db, order):
    chance = random.Random(7)
    players = [guest() for _ in range(12)]
    for player in players * 3:
        game = finish(practice(player), [log.Resign()])
        # Few values, so that every criterion has ties to break.
        Result.objects.filter(game=game).update(
            status=chance.choice(["won", "won", "expired"]),
            finished_at=datetime(2027, 1, 1, tzinfo=UTC) + timedelta(seconds=chance.random()),
            **{field: chance.randrange(2) for field in ("time_ms", "moves", "score")},
        )

    list(repair_projections())

    def key(result):
        by_time = (result.time_ms, result.moves, result.finished_at)
        by_moves = (result.moves, result.time_ms, result.finished_at)
        return {"time": by_time, "score": (-result.score, *by_time), "moves": by_moves}[order]

    value = attrgetter("time_ms" if order == "time" else order)
    best = {}
    for result in sorted(Result.objects.all(), key=key):
        if result.won or order == "score":
            best.setdefault(result.player, (len(best) + 1, result, value(result), 1))
    ranking = deal_leaderboard(DEAL, order, None)
    assert ranking.total() == len(best)
    assert ranking.page(5) + ranking.page(100, offset=5) == list(best.values())
    assert [ranking.row_of(player) for player in players] == [best.get(p) for p in players]


def test_a_struck_result_gives_way_to_the_players_next_best_until_restored(ann, bob):
    best, other = finish(practice(ann), WIN, 100), finish(practice(bob), WIN, 200)
    second_best = finish(practice(ann), WIN, 300)
    versions = {leaderboards_version()}
    for _ in range(2):
        strike = rule(Action.STRIKE, best, bob)
        assert rule(Action.STRIKE, best, bob, "Twice over") is None
        assert games_on(Order.TIME) == [other, second_best]
        versions.add(leaderboards_version())
        assert reverse(strike, bob) is not None
        assert reverse(strike, bob, "Twice over") is None
        assert games_on(Order.TIME) == [best, other]
        versions.add(leaderboards_version())
    assert Ruling.objects.count() == len(versions) - 1 == 4


@pytest.mark.parametrize("reason", ["", " \n", "x" * 1001, "a\0b"], ids=range(4))
def test_a_ruling_needs_a_reason(ann, bob, reason):
    with pytest.raises(Malformed):
        rule(Action.STRIKE, finish(practice(ann), WIN), bob, reason)
    assert not Ruling.objects.exists()
