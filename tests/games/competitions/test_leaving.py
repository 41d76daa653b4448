"""Whoever loses their place in a club, in whatever way, loses it in the club's events too."""

import pytest

from games.clubs import membership
from games.clubs.organising import MemberAction, act_on_member
from games.jobs.running import do_due_work
from games.log import Status
from games.races.starting import current_race_state
from games.refusal import Refusal
from games.store.reading import replay
from games.tournaments import entering
from leaderboards.moderation.disqualifications import disqualify, reinstate
from leaderboards.privacy.erasing import erase
from tests.support.api import Api
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.news import news_of
from tests.support.races import move_to, room_with, running
from tests.support.stored import finish, known_daily
from tests.support.tournaments import RESIGN, in_seconds, new_set, next_game, play_next, ranks


@pytest.fixture
def club(ann, bob):
    club = club_of(ann, bob)
    club.webhook = "https://discord.com/api/webhooks/1/never-sent"
    club.save()
    return club


@pytest.fixture(params=["leaves", "remove", "ban", "erased"])
def bob_goes(request, club, ann, bob):
    if request.param == "leaves":
        return lambda: membership.leave(club, bob)
    if request.param == "erased":
        return lambda: erase(bob)
    return lambda: act_on_member(club, ann, bob.id, MemberAction(request.param))


def status(game):
    return replay(game).state.status


def test_a_running_tournament_game_ends_and_reaches_no_podium(club, ann, bob, bob_goes, later):
    cup = new_set(ann, club=club)
    play_next(cup, ann, WIN, 2000)
    play_next(cup, bob, WIN, 1000)
    game = next_game(cup, bob)
    bob_goes()
    assert status(game) is Status.RESIGNED
    assert ranks(cup) == [(1, "Ann")]
    later(3700)
    do_due_work()
    assert news_of(club)[-1] == "Winter cup has finished.\n1. Ann"


def test_no_entry_in_a_coming_event_is_left(club, ann, bob, bob_goes):
    entering.join(cup := new_set(ann, club=club, opens_at=in_seconds(60)), bob)
    race_id = room_with(bob, ann, club=club, starts_at=in_seconds(600))
    bob_goes()
    assert not cup.entrants.exists()
    race_state = current_race_state(race_id)
    assert ([one.player for one in race_state.racers], race_state.race.organiser) == ([ann], ann)


def test_a_finished_tournament_keeps_its_winner(club, ann, bob, bob_goes, later):
    play_next(cup := new_set(ann, club=club), bob)
    later(3700)
    bob_goes()
    do_due_work()
    assert [placing.player for placing in cup.placings.filter(rank=1)] == [bob]


@pytest.mark.parametrize("daily", [False, True])
def test_a_racer_who_is_banned_in_mid_race_gets_no_place(
    club, ann, bob, time_machine, draws, daily
):
    if daily:
        known_daily()
    race_id, (anns, bobs) = running(
        time_machine, draws, ann, bob, club=club, listed=True, daily=daily
    )
    act_on_member(club, ann, bob.id, MemberAction.BAN)
    # An attempt at the daily is the player's own, and not the club's.
    assert status(bobs) is (Status.PLAYING if daily else Status.RESIGNED)
    if daily:
        finish(bobs, WIN, 1000)
    finish(anns, WIN, 2000)
    move_to(time_machine, race_id, 200)
    do_due_work()
    assert [one["place"] for one in Api().get(f"/races/{race_id}").json()["racers"]] == [1, None]
    assert news_of(club)[-1].endswith("has finished.\n1. Ann")


def test_coming_back_restores_the_results_and_gives_no_second_try(club, ann, bob):
    play_next(cup := new_set(ann, club=club), bob)
    membership.leave(club, bob)
    assert entering.progress_of(cup, bob) is None
    membership.join(club, bob)
    assert next_game(cup, bob).tournament_game.number == 2
    assert ranks(cup) == [(1, "Bob")]


def test_leaving_and_coming_back_does_not_undo_an_organisers_removal(club, ann, bob):
    entering.join(cup := new_set(ann, club=club), bob)
    disqualify(cup, ann, bob.id, None)
    membership.leave(club, bob)
    membership.join(club, bob)
    with pytest.raises(Refusal, match="has removed you"):
        entering.join(cup, bob)


def test_an_organiser_cannot_let_a_former_member_back_in(club, ann, bob):
    play_next(cup := new_set(ann, club=club), bob, RESIGN)
    disqualify(cup, ann, bob.id, None)
    membership.leave(club, bob)
    reinstate(cup, ann, bob.id, None)
    assert ranks(cup) == []


def test_a_deleted_player_stays_only_in_the_open_tournaments_that_they_played_in(ann, bob):
    entering.join(coming := new_set(ann, opens_at=in_seconds(60)), bob)
    entering.join(unplayed := new_set(ann), bob)
    play_next(played := new_set(ann), bob)
    erase(bob)
    assert ranks(coming) == ranks(unplayed) == []
    assert ranks(played) == [(1, bob.username)]
