from datetime import UTC, datetime, time, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from games.clubs import membership
from games.jobs.running import do_due_work
from games.players.models import Player
from games.tournaments import entering, organising
from games.tournaments.models import Repeat, Series, Tournament
from games.tournaments.series import schedule_editions, upcoming_editions
from tests.support.cases import DEAL
from tests.support.clubs import club_of
from tests.support.stored import guest
from tests.support.tournaments import RESIGN, in_seconds, new_arena, new_set, play_next, site_arena

FORM = {
    "name": "Weekend cup",
    "format": "set",
    "deals": 10,
    "opens_at": "2027-03-26T18:00",
    "closes_at": "2027-03-28T22:00",
    "minutes": 60,
    "variants": ["freecell"],
    "time_zone": "Europe/Berlin",
}


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


@pytest.fixture
def in_march(db, time_machine):
    time_machine.move_to(datetime(2027, 3, 24, 12, tzinfo=UTC))


def test_the_form_reads_times_in_the_organisers_zone_and_mixes_deals(in_march, client):
    mix = {"deals": 4, "variants": ["freecell", "bakers"], "difficulty": "rising", "time_limit": 5}
    answer = client.post("/tournaments/new", FORM | mix | {"repeat": "weekly"})
    cup = Tournament.objects.get()
    assert answer.url == f"/tournaments/{cup.id}"
    assert (f"{cup.opens_at:%d %H}", f"{cup.closes_at:%d %H}") == ("26 17", "28 20")
    assert [tuple(planned.values()) for planned in cup.plan] == [
        ("freecell", "easy"),
        ("bakers", "medium"),
        ("freecell", "hard"),
        ("bakers", "very_hard"),
    ]
    assert (cup.time_limit_s, cup.series.local_time) == (300, time(18))
    assert "every Friday at 18:00, Europe/Berlin" in client.get(f"/series/{cup.series_id}").text


def test_an_arena_lasts_its_minutes_even_while_the_clocks_change(in_march, client):
    client.post("/tournaments/new", FORM | {"format": "arena", "opens_at": "2027-03-28T01:30"})
    arena = Tournament.objects.get()
    assert (arena.closes_at - arena.opens_at, arena.rank_by) == (timedelta(hours=1), "")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"closes_at": "2027-03-28T02:30"}, "interpreted in time zone Europe/Berlin"),
        ({"closes_at": ""}, "Choose when the set closes"),
        ({"closes_at": "2027-03-25T10:00"}, "must close after it opens"),
        ({"deals": 51}, "1 to 50 deals"),
        ({"deals": 1, "variants": ["freecell", "bakers"]}, "more variants than deals"),
        ({"variants": []}, "at least one variant"),
        ({"format": "arena", "minutes": 10**12}, "1 to 180 minutes"),
        ({"format": "arena", "opens_at": "9999-12-31T23:59"}, "within a year"),
        ({"format": "arena", "difficulty": "rising"}, "one variant and one difficulty"),
        ({"time_zone": "Mars/Olympus"}, "Mars/Olympus is not one of"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(in_march, client, fields, cause):
    answer = client.post("/tournaments/new", FORM | fields)
    assert answer.status_code == 400
    assert cause in answer.text
    assert 'value="Weekend cup"' in answer.text
    assert (Tournament.objects.count(), Player.objects.count()) == (0, 0)


def test_editing_keeps_a_plan_and_a_limit_that_the_form_cannot_express(in_march, ann):
    cup = new_set(ann, opens_at=in_seconds(600), time_limit_s=90)
    cup.plan = [cup.plan[0] | {"difficulty": level} for level in ("hard", "easy", None)]
    cup.save()
    shown = FORM | {"deals": 3, "difficulty": "rising", "time_limit": 1}
    assert signed_in(ann).post(f"/tournaments/{cup.id}/edit", shown).status_code == 302
    edited = Tournament.objects.get()
    assert (edited.name, edited.plan, edited.time_limit_s) == ("Weekend cup", cup.plan, 90)


class TestPrivateClub:
    @pytest.fixture
    def cup(self, ann, bob):
        cup = new_set(ann, club=club_of(ann, bob, private=True), repeat=Repeat.DAILY)
        self.path, self.game = f"/tournaments/{cup.id}", play_next(cup, bob)
        return cup

    def test_an_outsider_finds_nothing(self, cup):
        outsider = signed_in(guest())
        ends = ["", "?invite=wrong", "/play", "/screen", "/calendar.ics", "/edit", "/manage"]
        paths = [self.path + end for end in ends]
        paths += [f"/series/{cup.series_id}", f"/tournaments?club={cup.club_id}"]
        assert {path: outsider.get(path).status_code for path in paths} == dict.fromkeys(paths, 404)
        for end in ("", "/play", "/leave", "/edit", "/manage"):
            assert outsider.post(self.path + end).status_code == 404
        for path in ("/tournaments", f"/games/{self.game.id}"):
            assert cup.id not in outsider.get(path).text

    def test_only_an_organisers_link_has_the_invitation_and_the_projector_never(
        self, cup, ann, bob
    ):
        assert f"{self.path}?invite={cup.club.invite}" in signed_in(ann).get(self.path).text
        assert cup.club.invite not in signed_in(bob).get(self.path).text
        assert cup.club.invite not in signed_in(ann).get(f"{self.path}/screen").text
        assert cup.name in signed_in(bob).get(f"/clubs/{cup.club_id}").text

    def test_after_the_close_the_invitation_leads_to_the_club(self, cup, client, later):
        later(3600)
        to_club = f"/clubs/{cup.club_id}?invite={cup.club.invite}"
        assert to_club in client.get(self.path, {"invite": cup.club.invite}).text
        assert "Join the club" in client.get(to_club).text

    def test_a_newcomer_gets_their_cards_in_two_posts_with_the_name_they_chose(self, cup, client):
        invitation = {"invite": cup.club.invite}
        assert 'id="standings"' not in client.get(self.path, invitation).text
        taken = client.post(self.path, invitation | {"name": "Bob"})
        assert (taken.status_code, Player.objects.count()) == (409, 2)
        start_page = client.post(self.path, invitation | {"name": "Cat"}, follow=True)
        assert "Deal 1 of 3" in start_page.text
        dealt = client.post(f"{self.path}/play", headers={"Accept": "application/json"}).json()
        assert (dealt["title"], dealt["state"]["game"]["player"]["name"]) == ("Deal 1 of 3", "Cat")
        assert membership.is_member(cup.club, Player.objects.get(username="Cat"))


def test_the_result_panel_leads_to_the_next_deal_and_at_last_to_the_standings(ann):
    cup, client = new_set(ann, deals=[DEAL, DEAL]), signed_in(ann)
    first = play_next(cup, ann)
    assert f'/tournaments/{cup.id}/play">Next deal' in client.get(f"/games/{first.id}/result").text
    for game in (play_next(cup, ann, RESIGN), first):
        assert "See the standings" in client.get(f"/games/{game.id}/result").text
    assert client.get(f"/tournaments/{cup.id}/play").url == f"/tournaments/{cup.id}"


@pytest.mark.parametrize("accept", ["text/html", "application/json"])
@pytest.mark.parametrize("new", [new_arena, new_set])
def test_asking_for_a_deal_just_after_the_close_leads_to_the_standings(
    ann, time_machine, new, accept
):
    cup = new(ann)
    play_next(cup, ann, RESIGN)
    time_machine.move_to(cup.closes_at, tick=False)
    path = f"/tournaments/{cup.id}"
    page = signed_in(ann).post(f"{path}/play", headers={"Accept": accept}, follow=True)
    assert (page.redirect_chain, page.status_code) == ([(path, 302)], 200)


def test_the_deals_and_the_winners_are_listed_only_after_the_close(ann, bob, client, later):
    cup = new_set(ann, deals=[DEAL, 7], repeat=Repeat.DAILY, blind=True)
    for player in (ann, bob):
        play_next(cup, player)
    assert "/deals/" not in client.get(f"/tournaments/{cup.id}").text
    assert "Bob" not in client.get(f"/series/{cup.series_id}").text
    later(3600)
    page = client.get(f"/tournaments/{cup.id}").text
    assert (f"/deals/{DEAL}?" in page, "/deals/7?" in page) == (True, False)
    do_due_work()
    assert "Winners: <bdi>Ann</bdi>, <bdi>Bob</bdi>" in client.get(f"/series/{cup.series_id}").text


def test_an_organiser_extends_and_cancels_on_the_manage_page(in_march, ann, bob):
    arena, client = new_arena(ann), signed_in(ann)
    entering.join(arena, bob)
    path = f"/tournaments/{arena.id}/manage"
    extension = {"action": "extend", "time_zone": "Europe/Berlin"}
    assert (
        "at most 3 hours" in client.post(path, extension | {"closes_at": "2027-03-24T17:00"}).text
    )
    client.post(path, extension | {"closes_at": "2027-03-24T15:00"})
    assert Tournament.objects.get().closes_at == datetime(2027, 3, 24, 14, tzinfo=UTC)
    client.post(path, {"action": "cancel"})
    assert Tournament.objects.get().cancelled


def test_the_calendar_file_has_the_name_as_text_and_exact_times(ann, client):
    name = "Cup; one, two \\ END:VEVENT ✓"
    cup = new_set(ann, name=name)
    [event] = Calendar.from_ical(client.get(f"/tournaments/{cup.id}/calendar.ics").content).events
    assert (event["summary"], event["url"]) == (name, f"http://testserver/tournaments/{cup.id}")
    assert (event.start, event.end) == tuple(
        at.replace(microsecond=0) for at in (cup.opens_at, cup.closes_at)
    )


def test_each_change_replaces_the_calendar_entry_and_cancelling_does_not_move_it(ann, client):
    def entry():
        file = client.get(f"/tournaments/{cup.id}/calendar.ics").content
        [event] = Calendar.from_ical(file).events
        return event["sequence"], event["status"], event.start, event.end

    opens, closes, later = (in_seconds(hours * 3600).replace(microsecond=0) for hours in (1, 2, 3))
    cup = new_set(ann, opens_at=opens, closes_at=closes)
    first, *planned = entry()
    assert planned == ["CONFIRMED", opens, closes]
    organising.extend(cup, ann, later)
    assert entry() == (first + 1, "CONFIRMED", opens, later)
    organising.cancel(cup, ann)
    assert entry() == (first + 2, "CANCELLED", opens, later)


def test_a_moderator_renames_and_closes_a_tournament_and_undoes_both(ann, bob, mod, client):
    def decide(action, **more):
        form = {"action": action, "_selected_action": cup.id, "reason": "Rude"} | more
        signed_in(mod).post("/admin/competitions/competition/", form)

    cup = new_set(ann)
    path = f"/tournaments/{cup.id}"
    decide("rename", new_name="Polite cup")
    decide("close")
    assert signed_in(bob).get(path).status_code == 404
    assert cup.id not in client.get("/tournaments").text
    assert all(text in signed_in(ann).get(path).text for text in ("Polite cup", "Rude"))
    assert signed_in(ann).post(f"{path}/play").status_code == 409
    decide("reopen")
    decide("restore_name")
    assert "Winter cup" in client.get(path).text


def test_an_admin_moves_and_stops_the_sites_arena(in_march, admin_client):
    def save(**changes):
        fields = {"name": "Lunch arena", "repeat": "daily", "first_day": "2027-03-22"}
        fields |= {"local_time": "13:00", "time_zone": "UTC", "length": "00:30:00"}
        fields |= {"format": "arena", "plan": '[{"variant": "bakers", "difficulty": null}]'}
        answer = admin_client.post("/admin/tournaments/series/arena/change/", fields | changes)
        schedule_editions()
        return answer

    site_arena()
    schedule_editions()
    assert "at most 3 hours" in save(length="04:00:00").text
    assert "Each deal needs" in save(plan="[7]").text
    save()
    series = Series.objects.get(id="arena")
    assert [(one.name, one.opens_at.hour) for one in upcoming_editions(series)] == [
        ("Lunch arena", 13)
    ]
    save(stopped="on")
    assert not upcoming_editions(series).exists()
