import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from icalendar import Calendar

from games.activity.recording import record
from games.clubs import membership
from games.competitions.changes import PLACE
from games.friends.blocks import block
from games.inbox import announcements, delivering, events
from games.inbox.models import Item
from games.jobs.models import Job
from games.jobs.running import do_due_work
from games.races import rooms
from games.races.options import RoomOptions
from games.tournaments import entering, organising
from games.tournaments.models import Repeat
from leaderboards.moderation.models import Action
from leaderboards.moderation.reports import report_game
from leaderboards.moderation.telling import REPORT_ANSWERED
from leaderboards.privacy.erasing import erase
from tests.support.accounts import browser_of
from tests.support.api import Api, refusal
from tests.support.cases import DEAL
from tests.support.challenges import inbox_of
from tests.support.clubs import club_of
from tests.support.stored import account, daily, guest, known_daily, reverse, rule, solo
from tests.support.tournaments import in_seconds, new_set, play_next

HOUR = 3600


def kinds_of(player):
    return inbox_of(player, "kind")


def count_in_header(player):
    return int(re.search(r'id="unread"[^>]*>(\d+)', browser_of(player).get("/about").text)[1])


def test_a_clubs_set_is_news_when_it_opens_is_closing_and_has_finished(ann, bob, later):
    cy, outsider = guest("Cy"), guest()
    club = club_of(ann, bob, cy)
    cup = new_set(ann, [DEAL], club=club, opens_at=in_seconds(60), closes_at=in_seconds(4 * HOUR))
    assert inbox_of(bob) == []
    later(61)
    assert inbox_of(bob)[0].startswith("Winter cup has opened. It closes on ")
    play_next(cup, bob)
    entering.join(cup, cy)
    later(3 * HOUR)
    assert (kinds_of(bob), kinds_of(cy)) == (["event_opens"], ["event_opens", "event_closing"])
    later(HOUR)
    assert inbox_of(bob)[-1] == "Winter cup has finished. Your place is 1 of 2."
    assert (inbox_of(ann)[-1], inbox_of(outsider)) == ("Winter cup has finished.", [])
    assert inbox_of(bob, "url") == [f"/tournaments/{cup.id}"] * 2


def test_a_set_from_before_the_inbox_gets_its_reminder_and_its_result(ann, bob, later):
    entering.join(cup := new_set(ann, closes_at=in_seconds(4 * HOUR)), bob)
    Job.objects.filter(key=cup.id).exclude(kind=PLACE).delete()
    import_module("games.tournaments.migrations.0008_queue_news").queue(apps, None)
    assert kinds_of(bob) == []
    later(3 * HOUR + 1)
    assert kinds_of(bob) == ["event_closing"]
    later(HOUR)
    assert kinds_of(bob) == ["event_closing", "event_finished"]


def test_entrants_are_told_once_of_moves_and_of_a_cancellation_or_a_removal(ann, bob):
    cy = guest("Cy")
    cup = new_set(ann, opens_at=in_seconds(60))
    for player in (bob, cy):
        entering.join(cup, player)
    for hours in (2, 3):
        organising.extend(cup, ann, in_seconds(hours * HOUR))
        assert [text[:24] for text in inbox_of(bob)] == ["Winter cup has new times"]
    Api(ann).post(f"/tournaments/{cup.id}/remove", {"player": cy.id})
    organising.cancel(cup, ann)
    assert inbox_of(bob) == ["Winter cup was cancelled."]
    assert inbox_of(cy) == [
        "You were removed from Winter cup.",
        "An organiser disqualified you from an event.",
    ]


def test_a_scheduled_race_is_news_but_a_casual_one_is_not_and_a_flood_stops(ann, bob, monkeypatch):
    monkeypatch.setattr(events, "MAX_CLUB_NEWS_PER_DAY", 2)
    club = club_of(ann, bob)
    for starts_at in (None, None, in_seconds(HOUR), in_seconds(HOUR), in_seconds(HOUR)):
        rooms.make_room(ann, RoomOptions(club=club, listed=True, daily=True, starts_at=starts_at))
        do_due_work()
    assert (kinds_of(bob), len(kinds_of(ann))) == (["event_opens"] * 2, 3)


def test_a_former_member_keeps_nothing_of_a_private_club(ann, bob):
    club = club_of(ann, bob, private=True)
    new_set(ann, club=club)
    announcements.announce(club, ann, "Hush")
    assert (len(inbox_of(bob)), count_in_header(bob)) == (2, 2)
    announcements.announce(club, ann, "Queued")
    membership.leave(club, bob)
    assert (inbox_of(bob), count_in_header(bob)) == ([], 0)


def test_what_a_moderator_has_closed_leaves_every_inbox_until_it_is_reopened(ann, bob, mod):
    club = club_of(ann, bob)
    cup = new_set(ann, club=club, name="WIN $500")
    announcements.announce(club, ann, "WIN $500")
    assert len(inbox_of(bob)) == 2
    rulings = [rule(Action.CLOSE, one, mod) for one in (club, cup)]
    assert inbox_of(bob) == []
    for ruling in rulings:
        reverse(ruling, mod)
    assert len(inbox_of(bob)) == 2


def test_the_page_and_the_route_mark_items_as_read(ann):
    def unread():
        return Api(ann).get("/me/inbox").json()["unread"]

    record(REPORT_ANSWERED, readers=[ann.id])
    assert (unread(), unread(), count_in_header(ann)) == (1, 1, 1)
    assert Api(ann).post("/me/inbox/read").json()["unread"] == 0
    record(REPORT_ANSWERED, readers=[ann.id])
    page = browser_of(ann).get("/notices", follow=True)
    assert (page.redirect_chain, page.text.count(">New<"), unread()) == ([("/inbox", 302)], 1, 0)


def test_the_page_has_all_that_is_unread_and_the_older_items_on_request(ann):
    for _ in range(25):
        record(REPORT_ANSWERED, readers=[ann.id])
    pages = [browser_of(ann).get(path).text for path in ("/inbox", "/inbox", "/inbox?all")]
    shown = [(page.count("data-kind="), "Show older" in page) for page in pages]
    assert shown == [(25, False), (20, True), (25, False)]


def test_an_inbox_keeps_only_its_latest_items_and_forgets_old_ones(ann, bob, later, monkeypatch):
    monkeypatch.setattr(delivering, "MAX_ITEMS", 3)
    record(REPORT_ANSWERED, readers=[bob.id])
    made = [record(REPORT_ANSWERED, readers=[ann.id]) for _ in range(5)]
    assert ([one.activity for one in ann.inbox.order_by("pk")], bob.inbox.count()) == (made[2:], 1)
    later(delivering.KEPT_FOR.total_seconds() + 1)
    delivering.forget_old_items()
    assert not Item.objects.exists()


def test_winners_of_a_daily_learn_their_final_rank_and_any_trophy(ann, bob, mod, later):
    day = known_daily().date
    best = daily(ann, ms_each=1000)
    daily(bob, ms_each=2000)
    assert inbox_of(ann) == []
    later(26 * HOUR)
    when = f"{day.day} {day:%B}"
    assert f"You were ranked 1 of 2 in the daily of {when}. That earns you a trophy." in inbox_of(
        ann
    )
    assert f"You were ranked 2 of 2 in the daily of {when}." in inbox_of(bob)
    rule(Action.STRIKE, best, mod)
    assert "trophy" not in " ".join(inbox_of(ann))


def test_a_ruling_its_reversal_and_the_answer_to_a_report_are_news(ann, bob, mod):
    report_game(game := solo(ann), bob, "Odd")
    reverse(rule(Action.STRIKE, game, mod, "A secret"), mod)
    assert inbox_of(ann) == ["A result of yours was struck.", "A ruling about you was reversed."]
    assert kinds_of(bob) == ["report_answered"] * 2


def test_judges_hear_of_cases_at_most_once_an_hour_and_never_of_their_own(ann, bob, mod, later):
    cup = new_set(ann, closes_at=in_seconds(9 * HOUR))
    games = [play_next(cup, player) for player in (bob, bob, bob, ann)]

    def cases_told(player):
        items = zip(inbox_of(player), kinds_of(player), inbox_of(player, "url"), strict=True)
        return [(text, url) for text, kind, url in items if kind == "case_opened"]

    for game in games:
        report_game(game, guest(), "Odd")
        assert len(cases_told(mod)) == len(cases_told(ann)) == 1
    later(HOUR + 1)
    assert cases_told(mod)[1:] == [("3 new cases are waiting.", "/admin/moderation/case/")]
    evidence = f"/tournaments/{cup.id}/evidence"
    assert cases_told(ann)[1:] == [("2 games in Winter cup were flagged or reported.", evidence)]
    assert cases_told(bob) == []


def test_an_announcement_reaches_members_as_text_and_has_limits(ann, bob):
    club, text = club_of(ann, bob), "<b>Tonight</b> 100% at %(eight)s\nBring tea"
    path = f"/clubs/{club.id}/announcements"
    assert refusal(Api(bob).post(path, {"text": text})) == (403, "not_organiser")
    for bad, cause in ((" ", "Write the announcement"), ("x" * 1001, "at most 1000")):
        assert cause in Api(ann).post(path, {"text": bad}).json()["message"]
    made, again = (Api(ann).post(path, {"text": text}).json() for _ in range(2))
    assert (made, inbox_of(bob)) == (again, [f"Ann writes to Tuesday Club:\n{text}"])
    for page in ("/inbox", path, f"/clubs/{club.id}"):
        assert "&lt;b&gt;Tonight" in browser_of(bob).get(page).text
    assert "Tonight" not in Client().get(f"/clubs/{club.id}").text
    assert Api(ann).post(f"{path}/{made['id']}/delete").status_code == 200
    assert (inbox_of(bob), Api(bob).get(path).json()) == ([], [])
    for number in range(announcements.MAX_PER_DAY - 1):
        assert Api(ann).post(path, {"text": str(number)}).status_code == 201
    refused = browser_of(ann).post(path, {"text": "One more thing"})
    assert (refused.status_code, "One more thing" in refused.text) == (409, True)


@pytest.mark.parametrize("ending", ["block", "erase"])
def test_a_blocked_or_deleted_organisers_announcements_go(ann, bob, ending):
    club = club_of(ann, bob)
    announcements.announce(club, ann, "Before")
    assert kinds_of(bob) == ["announcement"]
    announcements.announce(club, ann, "Queued")
    block(bob, ann) if ending == "block" else erase(ann)
    assert (inbox_of(bob), count_in_header(bob)) == ([], 0)


def test_a_member_who_is_banned_loses_the_clubs_announcements(ann, bob):
    club = club_of(ann, bob)
    announcements.announce(club, ann, "Before")
    assert kinds_of(bob) == ["announcement"]
    assert Api(ann).post(f"/clubs/{club.id}/members/{bob.id}", {"action": "ban"}).status_code == 200
    assert "announcement" not in kinds_of(bob)
    assert "Before" not in browser_of(bob).get(f"/clubs/{club.id}/announcements").text


def events_in(response):
    return [str(event["summary"]) for event in Calendar.from_ical(response.content).events]


def test_a_clubs_calendar_has_its_coming_events_and_a_series_later_editions(ann, later):
    club = club_of(ann, name="Line; one, two")
    new_set(ann, club=club, name="Past", closes_at=in_seconds(30))
    later(31)
    new_set(ann, club=club, name="Weekly", opens_at=in_seconds(60), repeat=Repeat.WEEKLY)
    organising.cancel(new_set(ann, club=club, name="Off", opens_at=in_seconds(120)), ann)
    options = RoomOptions(club=club, listed=True, daily=True, starts_at=in_seconds(90), name="Dash")
    rooms.make_room(ann, options)
    new_set(ann, name="Elsewhere")
    feed = Client().get(Api().get(f"/clubs/{club.id}").json()["calendar"])
    assert sorted(events_in(feed)) == ["Dash", "Off", *["Weekly"] * 9]
    found = Calendar.from_ical(feed.content).events
    assert len({event["uid"] for event in found}) == 11
    assert [str(one["summary"]) for one in found if one["status"] == "CANCELLED"] == ["Off"]
    starts = [one.start for one in found if one["summary"] == "Weekly"]
    assert abs(starts[1] - starts[0] - timedelta(weeks=1)) < timedelta(seconds=1)


@pytest.mark.parametrize("members_only", [False, True])
def test_a_hidden_calendar_opens_only_with_a_present_members_key(db, settings, members_only):
    owner, member = account(), account()
    club, other = club_of(owner, member, private=not members_only), club_of(owner, private=True)
    new_set(owner, club=club)
    settings.FREECELL_MEMBERS_ONLY = members_only
    address = Api(member).get(f"/clubs/{club.id}").json()["calendar"]
    assert events_in(Client().get(address)) == ["Winter cup"]
    shut = 401 if members_only else 404
    for wrong in (address.partition("?")[0], address[:-1], address.replace(club.id, other.id)):
        assert Client().get(wrong).status_code == shut
    membership.leave(club, member)
    assert Client().get(address).status_code == shut


@pytest.mark.parametrize(
    ("action", "private", "text"),
    [
        ("make_owner", True, "You are now the owner of Tuesday Club."),
        ("remove", False, "The organisers of Tuesday Club have removed you."),
        ("ban", False, "The organisers of Tuesday Club have banned you."),
        ("ban", True, "The organisers of a private club have removed you from it."),
    ],
)
def test_a_member_is_told_of_a_removal_or_a_hand_over(ann, bob, action, private, text):
    club = club_of(ann, bob, private=private)
    Api(ann).post(f"/clubs/{club.id}/members/{bob.id}", {"action": action})
    assert [item["text"] for item in Api(bob).get("/me/inbox").json()["items"]] == [text]
