"""Clubs that need accounts or approval, and rosters with personal invitations."""

import pytest
from django.core import mail
from django.test import Client

from games.clubs import invitations, membership
from games.clubs.models import Invitation
from games.jobs.running import do_due_work
from games.players.models import Player
from tests.support.accounts import browser_of, who, with_confirmed_address
from tests.support.api import Api, refusal, text_of
from tests.support.clubs import club_of
from tests.support.site import PASSWORD
from tests.support.stored import account, guest
from tests.support.tournaments import new_set


@pytest.fixture
def club(ann):
    club = club_of(ann, private=True)
    assert Api(ann).post(f"/clubs/{club.id}", {"needs_approval": True}).json()["needs_approval"]
    club.refresh_from_db()
    return club


def ask(club, player):
    return Api(player).post(f"/clubs/{club.id}/join", {"invite": club.invite})


def act(club, organiser, player, action):
    return Api(organiser).post(f"/clubs/{club.id}/members/{player.id}", {"action": action})


def paste(club, organiser, text):
    fields = {"action": "invite", "roster": text}
    return browser_of(organiser).post(f"/clubs/{club.id}/roster", fields, follow=True)


def link_for(club, organiser, text="Cy Young <cy@example.org>"):
    paste(club, organiser, text)
    return club.invitations.latest("id").get_absolute_url()


def test_someone_who_waits_sees_nothing_until_an_organiser_approves(club, ann, bob):
    assert [ask(club, bob).json()[field] for field in ("role", "waiting")] == [None, True]
    assert Api(bob).get(f"/clubs/{club.id}/members").status_code == 404
    assert "1 player is waiting" in browser_of(ann).get(f"/clubs/{club.id}").text
    assert [one["player"]["id"] for one in Api(ann).get(f"/clubs/{club.id}/requests").json()] == [
        bob.id
    ]
    assert act(club, bob, bob, "approve").status_code == 404
    assert act(club, ann, bob, "approve").json()["members"] == 2
    assert refusal(act(club, ann, bob, "approve")) == (404, "not_found")


@pytest.mark.parametrize(("action", "again"), [("reject", 200), ("ban", 403)])
def test_a_rejected_player_can_ask_again_and_a_banned_one_cannot(club, ann, bob, action, again):
    ask(club, bob)
    act(club, ann, bob, action)
    assert "have rejected your request" in browser_of(bob).get("/clubs").text
    assert (club.waiting.count(), ask(club, bob).status_code) == (0, again)
    assert club.waiting.count() == (action == "reject")


def test_a_request_can_be_taken_back_and_their_number_is_limited(club, bob, monkeypatch):
    monkeypatch.setattr(membership, "MAX_WAITING", 1)
    ask(club, bob)
    assert refusal(ask(club, other := guest())) == (409, "too_many")
    browser_of(bob).post(f"/clubs/{club.id}/leave")
    assert ask(club, other).json()["waiting"]


def test_a_tournaments_link_is_no_way_round_approval(club, ann, client):
    cup = new_set(ann, club=club)
    link = f"/tournaments/{cup.id}?invite={club.invite}"
    page = client.post(link, {"invite": club.invite, "name": "Cy"}, follow=True)
    assert "You have asked to join the club" in page.text
    assert (club.requests.get().player, cup.entrants.count()) == (who(client), 0)


def test_a_club_that_needs_accounts_turns_new_guests_away_and_keeps_its_old_ones(ann, bob, client):
    club = club_of(ann, bob)
    Api(ann).post(f"/clubs/{club.id}", {"needs_account": True})
    assert "Make an account" in client.get(f"/clubs/{club.id}").text
    assert client.post(f"/clubs/{club.id}").status_code == 403
    assert refusal(ask(club, guest())) == (403, "needs_account")
    assert ask(club, account()).json()["members"] == 3
    link = link_for(club, ann)
    assert "Choose a password" in client.post(link, {"name": "Cy"}).text
    client.post(link, {"name": "Cy", "password": PASSWORD})
    assert membership.is_member(club, who(client))


def test_good_rows_are_invited_and_only_the_bad_ones_are_left_to_correct(club, ann):
    page = paste(club, ann, "Name\tMail\n<b>Cy</b>\tcy@example.org\nDi\tdi@example\n")
    assert (page.status_code, "1 person is invited" in page.text) == (400, True)
    assert "“Di di@example”: &#x27;di@example&#x27; is not an e-mail address." in page.text
    assert ("Name\tMail\nDi\tdi@example</textarea>" in page.text, "<b>Cy" in page.text) == (
        True,
        False,
    )
    first = club.invitations.get().code
    assert "2 were on the roster already" in paste(club, ann, "cy@example.org\n" * 2).text
    assert "1 was on the roster already" in paste(club, ann, "CY@example.org di@example.org").text
    assert [one.code == first for one in club.invitations.order_by("id")] == [True, False]
    too_many = "x@example.org\n" * 600
    assert too_many in paste(club, ann, too_many).text


def test_an_invitation_lets_one_person_in_by_name_and_the_organiser_sees_who(club, ann, client):
    link = link_for(club, ann)
    assert 'value="Cy Young"' in client.get(link).text
    assert "name is taken" in client.post(link, {"name": "Ann", "password": PASSWORD}).text
    assert Player.objects.count() == 1
    client.post(link, {"name": "Cy", "password": ""})
    assert (membership.is_member(club, who(client)), who(client).username) == (True, "Cy")
    assert "has been used" in Client().post(link, {"name": "Di"}).text
    assert "Joined: 1 of 1" in browser_of(ann).get(f"/clubs/{club.id}/roster").text
    members = f"/clubs/{club.id}/members"
    assert ["Cy Young" in one.get(members).text for one in (browser_of(ann), client)] == [
        True,
        False,
    ]
    act(club, ann, who(client), "remove")
    assert client.post(link).status_code == 404


def test_an_organiser_who_opens_a_link_does_not_use_it_up_and_a_ban_still_holds(club, ann, bob):
    link = link_for(club, ann)
    assert "a member already" in browser_of(ann).get(link).text
    club.bans.create(player=bob)
    assert "have banned you" in browser_of(bob).post(link, {"password": PASSWORD}).text
    assert (club.invitations.get().is_open, Player.objects.get(pk=bob.pk).is_account) == (
        True,
        False,
    )


def test_a_link_stops_working_when_it_expires_or_is_removed(club, ann, client, later):
    def send(action):
        fields = {"action": action, "code": club.invitations.get().code}
        browser_of(ann).post(f"/clubs/{club.id}/roster", fields)

    old = link_for(club, ann)
    later(31 * 86_400)
    assert client.get(old).status_code == 404
    send("renew")
    new = club.invitations.get().get_absolute_url()
    assert [client.get(link).status_code for link in (old, new)] == [404, 200]
    send("withdraw")
    assert client.get(new).status_code == 404


def test_the_api_and_the_spreadsheet_have_each_link(club, ann):
    made = Api(ann).post(f"/clubs/{club.id}/roster", {"text": "=Cy <cy@example.org>; Di"}).json()
    assert made["bad_rows"] == [{"text": "Di", "message": "It has no e-mail address"}]
    assert made["invitations"] == Api(ann).get(f"/clubs/{club.id}/roster").json()
    sheet = text_of(browser_of(ann).post(f"/clubs/{club.id}/roster", {"action": "download"}))
    assert f'"\'=Cy","cy@example.org","{made["invitations"][0]["url"]}",""' in sheet


def test_the_site_mails_each_once_for_an_organiser_it_knows_and_200_a_day(club, ann, settings):
    def mail_them():
        page = browser_of(ann).post(f"/clubs/{club.id}/roster", {"action": "mail"}, follow=True)
        do_due_work(invitations.MAIL_INVITATION)
        return page.text

    settings.EMAIL_HOST, settings.FREECELL_URL = "localhost", "https://cards.example"
    link = link_for(club, ann)
    assert ("Confirm your own" in mail_them(), mail.outbox) == (True, [])
    with_confirmed_address(ann, "ann@example.org")
    mail_them(), mail_them()
    [sent] = mail.outbox
    assert (sent.to, f"https://cards.example{link}" in sent.body) == (["cy@example.org"], True)
    paste(club, ann, " ".join(f"{number}@example.org" for number in range(200)))
    assert "send the rest tomorrow" in mail_them()
    assert (len(mail.outbox), Invitation.objects.filter(mailed=False).count()) == (200, 1)
