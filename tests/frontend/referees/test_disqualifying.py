import pytest
from django.test import Client

from games.activity.wording import notice_of
from games.clubs import membership
from games.jobs.running import do_due_work
from games.races import rooms
from leaderboards.moderation import rulings
from leaderboards.moderation.effects import moderators_rulings
from leaderboards.moderation.models import Action, Case, Ruling
from leaderboards.moderation.reports import appeal
from tests.support import races
from tests.support.api import Api, refusal
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.leaderboards import audit, winners
from tests.support.stored import daily, finish, guest, known_daily
from tests.support.tournaments import new_set, play_next, ranks


@pytest.fixture
def cup(ann, bob, later):
    """Bob has won Ann's club's tournament, and it is over."""
    club = club_of(ann, bob, cat := guest("Cat"))
    cup = new_set(ann, club=club)
    play_next(cup, bob, ms_each=500)
    play_next(cup, cat)
    later(3700)
    do_due_work()
    return cup


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def remove(cup, by, player, **more):
    answer = Api(by).post(f"/tournaments/{cup.id}/remove", {"player": player.id, **more})
    do_due_work()
    return answer


def told(club):
    return [notice_of(one).lines for one in club.activities.order_by("pk")][1:]


def test_after_the_close_the_standings_the_clubs_page_and_its_chat_are_corrected(cup, ann, bob):
    elsewhere, page = daily(bob), f"/clubs/{cup.club_id}"
    assert "Winner: <bdi>Bob" in signed_in(ann).get(page).text
    assert remove(cup, ann, bob, reason="Used a <solver>").status_code == 200
    assert ranks(cup) == [(1, "Cat")]
    assert "Winner: <bdi>Cat" in signed_in(ann).get(page).text
    assert told(cup.club)[-1] == ["Winter cup has a corrected result.", "1. Cat"]
    assert winners() == [elsewhere]
    notices = signed_in(bob).get("/inbox").text
    assert ("Used a &lt;solver&gt;" in notices, "Appeal" in notices) == (True, True)
    assert "has removed you" in signed_in(bob).get(cup.get_absolute_url()).text
    # Any guest can be an organiser, and must not be able to make every open page reload.
    assert not moderators_rulings().exists()

    assert remove(cup, ann, bob, removed=False).status_code == 200
    assert ranks(cup) == [(1, "Bob"), (2, "Cat")]
    assert told(cup.club)[-1] == ["Winter cup has a corrected result.", "1. Bob", "2. Cat"]
    assert "This ruling was reversed." in signed_in(bob).get("/inbox").text
    assert audit() == []


def test_repeating_it_changes_nothing_and_a_reason_is_optional(cup, ann, bob):
    for _ in range(2):
        assert remove(cup, ann, bob).status_code == 200
    assert Ruling.objects.count() == 1
    assert "No reason was given." in signed_in(bob).get("/inbox").text


def test_a_moderator_can_grant_the_appeal_and_then_has_the_last_word(cup, ann, bob, mod):
    remove(cup, ann, bob, reason="Too good")
    appeal(Ruling.objects.get().id, bob, "I practise a lot")
    case = Case.objects.get(urgency__gt=0)
    page = signed_in(mod).get(f"/admin/moderation/case/{case.pk}/change/").text
    assert all(text in page for text in ("Too good", "I practise a lot", "Grant the appeal"))
    rulings.grant_appeals(bob, mod, "Nothing suggests a solver")
    do_due_work()
    assert ranks(cup)[0] == (1, "Bob")
    assert refusal(remove(cup, ann, bob)) == (403, "not_allowed")
    assert "Winter cup" in signed_in(mod).get("/admin/moderation/ruling/").text


def test_what_is_refused(cup, ann, bob):
    assert refusal(remove(cup, bob, ann)) == (403, "not_organiser")
    assert refusal(remove(cup, ann, guest())) == (404, "not_found")
    assert refusal(remove(cup, ann, bob, reason=" ")) == (400, "malformed")
    assert refusal(remove(cup, ann, bob, reason="x" * 1001)) == (400, "malformed")
    assert not Ruling.objects.exists()


def test_one_organiser_cannot_undo_anothers_ruling_on_them(cup, ann, bob):
    cup.club.memberships.filter(player=bob).update(role="organiser")
    remove(cup, ann, bob)
    assert refusal(remove(cup, bob, bob, removed=False)) == (403, "own_case")


def test_a_place_comes_back_even_to_someone_who_has_left_the_club_since_the_close(cup, ann, bob):
    remove(cup, ann, bob)
    membership.leave(cup.club, bob)
    remove(cup, ann, bob, removed=False)
    assert ranks(cup)[0] == (1, "Bob")


def test_a_removal_from_an_earlier_version_can_be_taken_back(cup, ann, bob):
    cup.removals.create(player=bob)
    cup.entrants.filter(player=bob).update(removed=True)
    remove(cup, ann, bob, removed=False)
    assert ranks(cup)[0] == (1, "Bob")


def test_on_the_page_a_reason_is_needed_and_is_not_lost(cup, ann, bob):
    client, path = signed_in(ann), f"/tournaments/{cup.id}/evidence"
    assert "Give a reason" in client.post(path, {"player": bob.id, "reason": ""}).text
    refused = client.post(path, {"player": "", "reason": "A long story"}).text
    assert ("Choose a player." in refused, "A long story" in refused) == (True, True)
    done = client.post(path, {"player": bob.id, "reason": "A long story"}, follow=True).text
    assert ("Let back in" in done, "A long story" in done) == (True, True)
    assert "Nobody is disqualified" in client.post(path, {"reinstate": bob.id}, follow=True).text


def test_a_racer_loses_their_place_in_a_clubs_daily_race_but_not_on_the_daily(
    ann, bob, time_machine
):
    known_daily()
    club = club_of(ann, bob, cat := guest("Cat"))
    race_id = races.room_with(bob, cat, club=club, daily=True)
    rooms.start(race_id, bob)
    first, second = races.move_to(time_machine, race_id, 0).games
    finish(first, WIN, 500), finish(second, WIN)
    path = f"/races/{race_id}/evidence"
    assert signed_in(bob).get(path).status_code == 403
    assert signed_in(ann).post(path, {"player": bob.id, "reason": "A solver"}).status_code == 302
    do_due_work()
    racers = Api().get(f"/races/{race_id}").json()["racers"]
    assert [(one["place"], one["unplaced_because"]) for one in racers] == [
        (None, "disqualified"),
        (1, None),
    ]
    assert [placing.player for placing in first.competition.placings.all()] == [cat]
    assert "Place" not in signed_in(bob).get(f"/games/{first.id}/result").text
    assert winners() == [first, second]
    assert Ruling.objects.get().action == Action.DISQUALIFY


def test_the_host_of_a_room_with_no_club_is_no_referee(ann, bob, time_machine, draws):
    races.running(time_machine, draws, ann, bob)
    path = f"/races/{ann.games.get().competition_id}/evidence"
    assert signed_in(ann).post(path, {"player": bob.id, "reason": "Sore"}).status_code == 403
