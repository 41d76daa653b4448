"""Every kind of competition ends in the same placings, which follow rulings and a rebuild."""

import pytest
from django.core.management import call_command

from games.competitions.models import Competition
from games.jobs.running import do_due_work
from games.tournaments import organising
from leaderboards.moderation.models import Action
from leaderboards.placings.models import Placing
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.news import news_of
from tests.support.races import move_to, running
from tests.support.stored import finish, guest, reverse, rule
from tests.support.tournaments import RESIGN, in_seconds, new_set, next_game, play_next


@pytest.fixture(params=["race", "tournament"])
def play(request, time_machine, draws, later):
    """Holds a competition in a club, in which each player wins at a pace, or else resigns."""

    def hold(**ms_per_move):
        players = [guest(name) for name in ms_per_move]
        (club := club_of(*players)).webhook = "https://discord.com/api/webhooks/1/never-sent"
        club.save()
        if request.param == "race":
            race_id, games = running(time_machine, draws, *players, club=club, listed=True)
        else:
            cup = new_set(players[0], club=club)
            games = [next_game(cup, player) for player in players]
        for game, pace in zip(games, ms_per_move.values(), strict=True):
            assert not Placing.objects.exists()
            finish(game, WIN if pace else RESIGN, pace or 1000)
        if request.param == "race":
            move_to(time_machine, race_id, 700)
        else:
            later(3700)
        do_due_work()
        return Competition.objects.get(), games

    return hold


def placed():
    rows = Placing.objects.filter(scored=True).order_by("rank", "player__username")
    return [(row.rank, row.player.username, row.final) for row in rows]


def test_they_follow_a_ruling_and_its_reversal(db, play, mod):
    _, games = play(Ann=1000, Bob=2000, Cat=None)
    assert placed() == [(1, "Ann", True), (2, "Bob", True)]
    strike = rule(Action.STRIKE, games[0], mod)
    assert placed() == [(1, "Bob", True)]
    reverse(strike, mod)
    assert placed() == [(1, "Ann", True), (2, "Bob", True)]


def test_they_are_final_only_once_no_win_is_held(db, play, mod, settings):
    settings.FREECELL_REVIEW_PACE = 8
    competition, games = play(Ann=10, Bob=2000)
    assert {final for *_, final in placed()} == {False}
    rule(Action.CLEAR, games[0], mod)
    assert placed() == [(1, "Ann", True), (2, "Bob", True)]
    assert sum("has finished" in news for news in news_of(competition.club)) == 1


def test_everyone_who_is_tied_for_first_is_announced(db, play):
    competition, _ = play(Ann=1000, Bob=1000, Cat=1000, Dan=1000, Eve=2000)
    assert news_of(competition.club)[-1].endswith("finished.\n1. Ann\n1. Bob\n1. Cat\n1. Dan")


def test_a_rebuild_restores_them_and_announces_nothing(db, play):
    competition, _ = play(Ann=1000, Bob=2000)
    before = placed(), news_of(competition.club)
    Placing.objects.filter(rank=1).delete()
    Placing.objects.update(rank=1)
    call_command("rebuild")
    assert (placed(), news_of(competition.club)) == before


def test_an_extension_puts_them_off_and_a_cancellation_leaves_none(ann, later):
    extended, cancelled = new_set(ann), new_set(ann)
    play_next(extended, ann), play_next(cancelled, ann)
    organising.extend(extended, ann, in_seconds(7200))
    organising.cancel(cancelled, ann)
    later(3700)
    do_due_work()
    assert not Placing.objects.exists()
    later(3700)
    do_due_work()
    assert Placing.objects.get().competition_id == extended.id
