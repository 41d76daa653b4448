from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.jobs.running import do_due_work
from games.play.lifecycle import expire_overdue_games
from games.tournaments import entering, organising
from games.tournaments.models import RankBy
from leaderboards.moderation.models import Action
from leaderboards.tournaments.models import Standing
from leaderboards.tournaments.reading import Standings
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.news import news_of
from tests.support.stored import guest, play, reverse, rule
from tests.support.tournaments import (
    RESIGN,
    in_seconds,
    new_arena,
    new_set,
    next_game,
    play_next,
    ranks,
)

ALMOST = [*WIN[:-1], *RESIGN]


def standing(tournament, player):
    return Standings(tournament).own_rows([player.id])[player.id].standing


def stored_standings():
    return [row | {"computed_at": None} for row in Standing.objects.order_by("pk").values()]


def points(tournament, player):
    return [cell["points"] for cell in standing(tournament, player).cells]


def test_a_set_ranks_by_wins_and_then_time_and_equal_entrants_share_a_rank(ann, bob):
    cup, cat, dan, eve = new_set(ann), guest("Cat"), guest("Dan"), guest("Eve")
    for player, ms_each in [(ann, 900), (ann, 900), (bob, 200), (cat, 200), (dan, 300)]:
        play_next(cup, player, WIN, ms_each)
    play_next(cup, cat, RESIGN)
    entering.join(cup, eve)
    assert ranks(cup) == [(1, "Ann"), (2, "Bob"), (2, "Cat"), (4, "Dan"), (5, "Eve")]
    totals = standing(cup, cat)
    assert (totals.wins, totals.time_ms, totals.moves) == (1, 200 * len(WIN), len(WIN))
    assert [row.player for row in Standings(cup).podium()] == [ann, bob, cat]


def test_a_set_by_moves_ignores_time(ann, bob):
    cup = new_set(ann, by=RankBy.MOVES)
    play_next(cup, ann, WIN, 2000)
    play_next(cup, bob, WIN, 100)
    assert ranks(cup) == [(1, "Ann"), (1, "Bob")]


def test_a_set_by_score_adds_up_lost_games_too(ann, bob):
    cup = new_set(ann, by=RankBy.SCORE)
    entering.join(cup, ann)
    lost = [play_next(cup, bob, ALMOST).result.score for _ in range(2)]
    assert ranks(cup) == [(1, "Bob"), (2, "Ann")]
    assert standing(cup, bob).points == sum(lost) > 0


def test_an_arena_doubles_a_win_after_two_wins_and_a_loss_ends_that(ann):
    arena = new_arena(ann)
    for actions in (WIN, WIN, WIN, WIN, RESIGN, WIN, WIN):
        play_next(arena, ann, actions)
    assert points(arena, ann) == [2, 2, 4, 4, 0, 2, 2]
    assert standing(arena, ann).points == 16


def test_in_an_arena_the_earlier_last_win_breaks_a_tie(ann, bob, later):
    arena = new_arena(ann)
    entering.join(arena, ann)
    play_next(arena, bob, WIN, 1000)
    later(600)
    play_next(arena, ann, WIN, 100)
    play_next(arena, bob, RESIGN)
    assert ranks(arena) == [(1, "Bob"), (2, "Ann")]


def test_a_strike_and_its_reversal_move_the_standings_and_the_streak(ann, bob, mod):
    arena = new_arena(ann)
    games = [play_next(arena, ann) for _ in range(3)]
    for _ in range(2):
        play_next(arena, bob, WIN, 10)
    strike = rule(Action.STRIKE, games[1], mod)
    assert (points(arena, ann), ranks(arena)) == ([2, 0, 2], [(1, "Bob"), (2, "Ann")])
    reverse(strike, mod)
    assert (points(arena, ann), ranks(arena)) == ([2, 2, 4], [(1, "Ann"), (2, "Bob")])


def test_a_player_who_is_removed_from_the_leaderboards_leaves_the_standings(ann, bob, mod):
    cup = new_set(ann)
    play_next(cup, ann)
    entering.join(cup, bob)
    ruling = rule(Action.UNRANK, ann, mod)
    assert ranks(cup) == [(1, "Bob")]
    reverse(ruling, mod)
    assert ranks(cup) == [(1, "Ann"), (2, "Bob")]


def test_they_are_provisional_until_a_win_is_verified_and_reviewed(ann, mod, settings):
    settings.FREECELL_REVIEW_PACE = 8
    cup = new_set(ann)
    game = next_game(cup, ann)
    do_due_work()
    assert not Standings(cup).provisional
    play(game, WIN, 10)
    assert Standings(cup).provisional
    do_due_work()
    assert (Standings(cup).provisional, standing(cup, ann).wins) == (True, 0)
    rule(Action.CLEAR, game, mod)
    assert (Standings(cup).provisional, standing(cup, ann).wins) == (False, 1)


def test_rebuild_restores_damaged_and_missing_standings(ann, bob, mod):
    arena = new_arena(ann)
    games = [play_next(arena, player) for player in (ann, ann, bob)]
    rule(Action.STRIKE, games[0], mod)
    before = stored_standings()
    Standing.objects.filter(entrant__player=ann).delete()
    Standing.objects.update(rank_value=99, cells=[])
    call_command("rebuild", stdout=StringIO())
    assert stored_standings() == before


def test_a_result_makes_the_same_queries_however_many_have_entered(ann):
    def queries_of_a_result(player):
        play(next_game(arena, player), WIN)
        with CaptureQueriesContext(connection) as queries:
            do_due_work()
        return len(queries)

    arena = new_arena(ann)
    play_next(arena, ann)
    among_few = queries_of_a_result(guest())
    for _ in range(15):
        play_next(arena, guest(), RESIGN)
    assert queries_of_a_result(guest()) == among_few


class TestAnnouncements:
    @pytest.fixture
    def club(self, ann, bob):
        club = club_of(ann, bob, private=True)
        club.webhook = "https://discord.com/api/webhooks/1/never-sent"
        club.save()
        return club

    def told(self, club):
        do_due_work("open_tournament", "place", "announce_result")
        return news_of(club)

    def test_once_at_the_opening_and_once_when_the_last_game_is_in(self, club, ann, bob, later):
        cup = new_set(ann, club=club, blind=True, opens_at=in_seconds(60))
        assert self.told(club) == []
        later(60)
        play_next(cup, bob)
        next_game(cup, ann)
        (opening,) = self.told(club)
        assert opening.startswith("Winter cup is open until")
        later(3600)
        assert self.told(club) == [opening]
        expire_overdue_games()
        do_due_work()
        assert self.told(club) == [opening, "Winter cup has finished.\n1. Bob"]

    def test_a_cancellation_is_told_only_if_the_opening_was(self, club, ann):
        unopened = new_set(ann, club=club, opens_at=in_seconds(60))
        running = new_set(ann, club=club, opens_at=in_seconds(0) - timedelta(seconds=1))
        (opening,) = self.told(club)
        for cup in (unopened, running):
            organising.cancel(cup, ann)
        assert self.told(club) == [opening, "Winter cup was cancelled."]
