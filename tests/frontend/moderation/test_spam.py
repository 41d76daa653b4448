"""Keeping spam off the home page, reporting it, and removing it with one ruling."""

import re

import pytest

from games.clubs.models import Club
from games.clubs.organising import edit_club
from games.competitions.models import Competition
from games.players.models import Player
from games.refusal import Refusal
from games.tournaments.models import Repeat
from leaderboards.moderation.models import Action, Case, Report, Ruling
from leaderboards.moderation.reports import report_game, report_subject
from leaderboards.moderation.rulings import reverse
from leaderboards.moderation.targets import possible_targets, repair_target, reverse_all
from leaderboards.privacy.adopting import adopt
from leaderboards.privacy.erasing import erase
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.races import room_with
from tests.support.stored import account, bearer, guest, moderator, rule, solo
from tests.support.tournaments import new_set

pytestmark = pytest.mark.usefixtures("db")
SPAM = "WIN at spam.example"


@pytest.fixture
def spam():
    spammer = guest(SPAM)
    return spammer, {
        "clubs": club_of(spammer, name=SPAM).id,
        "tournaments": new_set(spammer, name=SPAM, repeat=Repeat.DAILY).id,
        "races": room_with(spammer, name=SPAM, listed=True),
    }


def act(client, action, model, row, **more):
    form = {"action": action, "_selected_action": row, "reason": "Spam"} | more
    return client.post(f"/admin/{model}/", form, follow=True)


def outcomes():
    return [report.outcome for report in Report.objects.order_by("id")]


def test_the_home_page_has_a_strangers_event_only_while_it_is_featured(client, admin_client):
    cup = new_set(organiser := guest(), name="Spring cup", repeat=Repeat.DAILY)
    club = club_of(organiser, member := guest())
    new_set(organiser, name="Club cup", club=club, deals=[9])
    assert " cup" not in client.get("/").text
    for model, row in [("competitions/competition", cup.id), ("tournaments/series", cup.series_id)]:
        act(admin_client, "feature", model, row)
        assert "Spring cup" in client.get("/").text
        Competition.objects.filter(pk=cup.id).update(name=SPAM)
        assert SPAM not in client.get("/").text
        Competition.objects.filter(pk=cup.id).update(name="Spring cup")
        act(admin_client, "unfeature", model, row)
        assert "Spring cup" not in client.get("/").text
    client.force_login(member)
    assert "Club cup" in client.get("/").text


def test_one_ruling_removes_all_of_a_spammer_and_one_reversal_restores_it(
    client, admin_client, spam
):
    spammer, made = spam
    shown = ["/clubs", "/tournaments", "/races", *(f"/{kind}/{pk}" for kind, pk in made.items())]
    closed_before = club_of(spammer)
    rule(Action.CLOSE, closed_before, moderator())
    joined = club_of(guest(), spammer)
    headers = bearer(guest())
    for kind, pk in (made | {"players": spammer.id}).items():
        for reason in ("Typo", "Spam"):
            path = f"/api/v1/{kind}/{pk}/reports"
            answer = client.post(path, {"reason": reason}, "application/json", headers=headers)
            assert answer.json() == {"subject": pk, "reason": reason}
    case = Case.objects.get()
    assert case.reasons == {"report": 4}
    assert admin_client.get(f"/admin/moderation/case/{case.pk}/change/").text.count("Close it") == 3

    asked = act(admin_client, "expel", "moderation/case", case.pk).text
    assert ('name="post"' in asked, "Spam</textarea>" in asked) == (True, True)
    assert not Ruling.objects.filter(action=Action.EXPEL)
    act(admin_client, "expel", "moderation/case", case.pk, post="yes")
    ruling = Ruling.objects.get(action=Action.EXPEL)
    assert Ruling.objects.count() == 2
    assert [path for path in shown if SPAM in client.get(path).text] == []
    assert (Player.objects.get(pk=spammer.pk).suspended, outcomes()) == (True, ["upheld"] * 4)
    assert [*Club.objects.filter(closed=False)] == [joined]
    assert Case.objects.get().urgency == 0
    assert not any(map(repair_target, possible_targets()))
    with pytest.raises(Refusal, match="reverse that ruling"):
        reverse_all(Action.CLOSE, Club.objects.get(pk=made["clubs"]), moderator(), "Why")

    act(admin_client, "reverse", "moderation/ruling", ruling.pk)
    assert [path for path in shown if SPAM not in client.get(path).text] == []
    spammer.refresh_from_db()
    assert (spammer.suspended, spammer.username, outcomes()) == (False, SPAM, ["waiting"] * 4)
    assert [*Club.objects.filter(closed=True)] == [closed_before]


def test_a_case_and_an_expulsion_link_to_what_they_are_about(client, admin_client, spam):
    def linked_from(path):
        links = re.findall(r'href="(/admin/[^"]+)">the ', admin_client.get(path).text)
        assert all(SPAM in admin_client.get(link).text for link in links)
        return {link.split("/")[-3] for link in links}

    spammer, made = spam
    for kind, pk in made.items():
        client.post(f"/{kind}/{pk}/report", {"reason": "Ad"})
    assert linked_from(f"/admin/moderation/case/{Case.objects.get().pk}/change/") == {
        *made.values()
    }
    ruling = rule(Action.EXPEL, spammer, judge := moderator())
    page = f"/admin/moderation/ruling/{ruling.pk}/change/"
    assert linked_from(page) > {*made.values()}
    assert 'value="reverse"' in admin_client.get(page).text

    client.force_login(spammer)
    clubs = client.get("/clubs").text
    assert ("Closed club ·" in clubs, "Make the club" in clubs) == (True, False)
    reverse(ruling, judge, "No")
    assert 'value="reverse"' not in admin_client.get(page).text


def test_the_list_of_competitions_says_each_ones_state(admin_client, spam):
    def states():
        page = admin_client.get("/admin/competitions/competition/?q=spam").text
        return sorted(re.findall(r'field-state">([^<]+)', page))

    act(admin_client, "feature", "competitions/competition", spam[1]["tournaments"])
    assert states() == ["Not started", "Running, featured"]
    rule(Action.EXPEL, spam[0], moderator())
    assert states() == ["Closed", "Closed"]


def test_a_report_is_answered_only_by_a_ruling_on_what_it_is_about(client, spam):
    (spammer, made), judge = spam, moderator()
    for path in (f"/report/{spammer.id}", *(f"/{kind}/{pk}/report" for kind, pk in made.items())):
        assert SPAM in client.get(path).text
        assert "Waiting for a moderator" in client.post(path, {"reason": "Ad"}, follow=True).text
    suspension = rule(Action.SUSPEND, spammer, judge)
    closing = rule(Action.CLOSE, Competition.objects.get(pk=made["races"]), judge)
    assert outcomes() == ["upheld", "waiting", "waiting", "upheld"]
    reverse(closing, judge, "No")
    assert Case.objects.get().reasons == {"report": 3}
    rule(Action.CLEAR, spammer, judge)
    assert outcomes() == ["upheld", "cleared", "cleared", "cleared"]
    client.post(f"/clubs/{made['clubs']}/report", {"reason": "Again"})
    assert Case.objects.get().reasons == {"report": 1}

    expulsion = rule(Action.EXPEL, spammer, judge)
    reverse(suspension, judge, "No")
    assert Player.objects.get(pk=spammer.pk).suspended
    client.force_login(Player.objects.get(pk=spammer.pk))
    client.post("/inbox", {"ruling": expulsion.pk, "reason": "Sorry"})
    assert "clubs and events were closed" in client.get("/inbox").text
    assert Case.objects.get().reasons == {"appeal": 1}


def test_expelling_from_a_games_case_answers_the_other_reports_too(spam):
    spammer, reporter = spam[0], guest()
    report_game(game := solo(spammer, WIN), reporter, "Name")
    report_subject(spammer, reporter, "Name")
    ruling = rule(Action.EXPEL, game, judge := moderator())
    assert not Case.objects.filter(urgency__gt=0)
    reverse(ruling, judge, "No")
    assert Case.objects.filter(urgency__gt=0).count() == 2


def test_reports_follow_an_adoption_and_a_deleted_name_is_erased(spam):
    (spammer, _), reporter, owner, other = spam, guest(), account(), account()
    report_subject(spammer, other, "Name")
    report_game(solo(spammer, WIN), reporter, "Name")
    adopt(reporter.id, other.id)
    adopt(spammer.id, owner.id)
    assert other.reports.count() == 2
    assert owner.cases.get(game=None).reasons == {"report": 1}
    erase(owner)
    assert not Report.objects.exclude(name="")


def test_a_private_club_is_reported_only_by_those_who_can_see_it(client):
    club = club_of(guest(), private=True)
    assert client.post(f"/clubs/{club.id}/report", {"reason": "Ad"}).status_code == 404
    client.post(f"/clubs/{club.id}/report?invite={club.invite}", {"reason": "Ad"})
    assert outcomes() == ["waiting"]


def test_a_clubs_rules_are_markdown_with_links_that_earn_a_spammer_nothing(client):
    club = club_of(owner := guest())
    edit_club(club, owner, rules="**Be kind** <b>\r\nhttps://example.org/r")
    page = client.get(f"/clubs/{club.id}").text
    assert "<strong>Be kind</strong> &lt;b&gt;<br>" in page
    assert 'href="https://example.org/r" rel="nofollow noopener noreferrer ugc"' in page
    with pytest.raises(Refusal, match="at most 5000 characters, not 5001"):
        edit_club(club, owner, rules="x" * 5001)
