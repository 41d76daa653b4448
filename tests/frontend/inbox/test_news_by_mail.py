"""Mail about the inbox, sent to a real mail server on loopback."""

import email
import email.policy

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.test import Client

from games.daily.days import todays_daily
from games.inbox import announcements, mail
from games.jobs.queue import set_aside, waiting
from games.jobs.running import do_due_work
from leaderboards.boards.streak_reminders import REMIND_OF_STREAK
from tests.support.accounts import browser_of, with_confirmed_address
from tests.support.api import Api, refusal
from tests.support.challenges import new_challenge
from tests.support.clubs import club_of
from tests.support.programs import free_port
from tests.support.stored import account, daily

URL = "https://cards.example"


class Received(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def sent(settings):
    """Does the waiting work, and returns all mail so far."""
    server = Controller(received := Received(), "127.0.0.1", free_port())
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.FREECELL_URL = "127.0.0.1", server.port, URL

    def so_far():
        do_due_work()
        do_due_work(mail.MAIL_ITEM, REMIND_OF_STREAK)
        return received

    yield so_far
    server.stop()


@pytest.fixture
def cy(db):
    return with_confirmed_address(account("Cy"), "cy@example.org")


def test_mail_is_off_until_it_is_chosen_and_one_click_stops_it(sent, ann, cy, settings):
    new_challenge(ann, cy)
    assert sent() == []
    browser_of(cy).post("/inbox/mail", {"kinds": ["challenged"]})
    challenge = new_challenge(ann, cy)
    [message] = sent()
    assert (message["To"], message["Subject"]) == (
        "cy@example.org",
        "Ann challenges you to 1 deal of FreeCell.",
    )
    assert f"{URL}/challenges/{challenge.id}" in message.get_content()
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stop = message["List-Unsubscribe"].removeprefix(f"<{URL}").removesuffix(">")

    settings.FREECELL_MEMBERS_ONLY = True
    program = Client(enforce_csrf_checks=True)
    assert (program.get(stop).status_code, mail.chosen_by(cy)) == (200, ["challenged"])
    assert program.post(stop[:-1], {"List-Unsubscribe": "One-Click"}).status_code == 404
    assert program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    new_challenge(ann, cy)
    assert (len(sent()), mail.chosen_by(cy)) == (1, [])


def test_it_goes_only_to_an_address_that_is_still_confirmed(sent, ann, cy):
    assert refusal(Api(ann).post("/me/mail", {"kinds": ["challenged"]})) == (403, "not_allowed")
    assert "'gossip' is not a kind" in Api(cy).post("/me/mail", {"kinds": ["gossip"]}).text
    assert Api(cy).post("/me/mail", {"kinds": ["challenged"]}).json() == {"kinds": ["challenged"]}
    new_challenge(ann, cy)
    EmailAddress.objects.update(verified=False)
    assert sent() == []


def test_an_announcement_stays_text_and_is_not_mailed_to_someone_who_has_left(sent, ann, cy):
    mail.choose(cy, ["announcement"])
    club = club_of(ann, cy, private=True, name="Café")
    announcements.announce(club, ann, "Tea\nBcc: eve@example.org\n\n.\n<b>")
    [message] = sent()
    assert (message["Bcc"], message["Subject"]) == (
        None,
        "Ann writes to Café: Tea Bcc: eve@example.org . <b>",
    )
    announcements.announce(club, ann, "Hush")
    do_due_work()
    Api(cy).post(f"/clubs/{club.id}/leave")
    assert len(sent()) == 1


def test_it_is_in_the_accounts_language_and_at_most_twenty_a_day(sent, ann, cy, monkeypatch):
    monkeypatch.setattr(announcements, "MAX_PER_DAY", 99)
    cy.change(language="de")
    mail.choose(cy, ["announcement"])
    club = club_of(ann, cy)
    for number in range(21):
        announcements.announce(club, ann, str(number))
    assert (len(sent()), sent()[0]["Subject"]) == (20, "Ann schreibt an Tuesday Club: 0")


def test_a_mail_server_that_is_down_is_tried_again_and_then_given_up(
    sent, ann, cy, settings, later
):
    mail.choose(cy, ["challenged"])
    port, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    new_challenge(ann, cy)
    for wait_s in (0, *mail.RETRY_AFTER_S):
        assert waiting(mail.MAIL_ITEM).exists()
        later(wait_s + 1)
        assert sent() == []
    assert (waiting(mail.MAIL_ITEM).count(), set_aside().count()) == (0, 0)
    new_challenge(ann, cy)
    sent()
    settings.EMAIL_PORT = port
    later(mail.RETRY_AFTER_S[0] + 1)
    assert len(sent()) == 1


def test_a_streak_is_warned_of_only_while_it_can_be_kept(sent, cy, time_machine, later):
    time_machine.move_to("2027-03-10 09:00 +0000")
    keen, idle = (with_confirmed_address(account(), f"{one}@example.org") for one in "ki")
    for player in (cy, keen, idle):
        mail.choose(player, [mail.STREAK_ENDING])
    for player in (cy, keen):
        daily(player)
    later(12 * 3600)
    assert sent() == []
    later(12 * 3600)
    daily(keen)
    assert (todays_daily().date.day, sent()) == (11, [])
    later(12 * 3600)
    [message] = sent()
    assert message["To"] == "cy@example.org"
    assert message["Subject"].startswith("Your streak of 1 day ends on 12 Mar, 00:00")
