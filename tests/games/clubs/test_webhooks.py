import asyncio
from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.clubs import webhooks
from games.clubs.models import PendingAnnouncement
from games.clubs.organising import edit_club
from games.clubs.webhooks import announce, clean_webhook, message_body
from games.refusal import Malformed
from tests.support.clubs import club_of
from tests.support.receiver import Receiver
from tests.support.stored import guest


@pytest.fixture
def receiver(committed_db, settings):
    settings.FREECELL_WEBHOOK_HOSTS = ["127.0.0.1"]
    with Receiver() as running:
        yield running


def club_with(webhook, *messages):
    club = club_of(owner := guest())
    edit_club(club, owner, webhook=webhook)
    for text in messages:
        announce(club, text)
    return club


def send_due():
    async def send():
        await webhooks.send_announcements()
        await asyncio.gather(*webhooks._sending)

    asyncio.run(send())


def test_messages_are_sent_once_and_in_order(receiver):
    club_with(f"{receiver.url}/204", "First", "Second")
    for _ in range(3):
        send_due()
    assert [body["text"] for _, body in receiver.received] == ["First", "Second"]
    assert not PendingAnnouncement.objects.exists()


def test_a_failing_receiver_is_tried_again_later_and_then_given_up(receiver):
    club = club_with(f"{receiver.url}/503", "Hello")
    for tries in range(1, len(webhooks.RETRY_AFTER_S) + 2):
        send_due()
        send_due()
        assert len(receiver.received) == tries
        PendingAnnouncement.objects.update(due_at=timezone.now())
    club.refresh_from_db()
    assert (club.webhook_error, club.pending_announcements.count()) == ("HTTP 503", 0)


def test_a_redirect_is_not_followed(receiver):
    club = club_with(f"{receiver.url}/307", "Hello")
    send_due()
    club.refresh_from_db()
    assert ([path for path, _ in receiver.received], club.webhook_error) == (["/307"], "HTTP 307")


def test_a_slow_receiver_delays_no_other_club(receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_S", 3)
    slow = club_with(f"{receiver.url}/slow", "Hello")
    club_with(f"{receiver.url}/204", "First", "Second")

    async def send():
        for _ in range(2):
            await webhooks.send_announcements()
            _, waiting = await asyncio.wait(webhooks._sending, return_when=asyncio.FIRST_COMPLETED)
        assert len(waiting) == 1
        await asyncio.gather(*waiting)

    asyncio.run(send())
    slow.refresh_from_db()
    assert slow.webhook_error == "TimeoutError"
    assert [each.club for each in PendingAnnouncement.objects.all()] == [slow]


def test_a_host_that_the_operator_has_since_removed_gets_nothing(receiver, settings):
    club_with(f"{receiver.url}/204", "Hello")
    settings.FREECELL_WEBHOOK_HOSTS = ["localhost"]
    send_due()
    assert (receiver.received, PendingAnnouncement.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("https://discord.com.example/hook", "only to discord.com"),
        ("https://example.com/?discord.com", "only to discord.com"),
        ("https://discord.com@example.com/", "https:// address"),
        ("http://discord.com/api/webhooks/1", "https:// address"),
        ("discord.com/api/webhooks/1", "https:// address"),
        ("https://discord.com:99999/", "https:// address"),
        ("https://xn--a/", "https:// address"),
        ("https://discord.com/\0", "https:// address"),
        ("https://discord.com/" + "a" * 500, "at most 500"),
    ],
)
def test_a_webhook_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Malformed, match=cause):
        clean_webhook(typed)


def test_names_cannot_mention_format_or_link(settings):
    settings.FREECELL_URL = "https://cards.example"
    body = message_body("@everyone <!here> **a** [b](https://c.example) :d: 1:02.3", "/clubs/1")
    link = "\nhttps://cards.example/clubs/1"
    assert body == {
        "content": "@\u200beveryone \\<\\!here\\> \\*\\*a\\*\\* "
        f"\\[b\\](https:\u200b//c.\u200bexample) :\u200bd: 1:02.3{link}",
        "allowed_mentions": {"parse": []},
        "text": "@\u200beveryone &lt;!here&gt; **a** "
        f"[b](https:\u200b//c.\u200bexample) :\u200bd: 1:02.3{link}",
        "mrkdwn": False,
    }


def test_a_time_is_given_in_the_sites_zone(settings):
    settings.TIME_ZONE = "Europe/Berlin"
    assert webhooks.time_text(datetime(2030, 7, 4, 23, 5, tzinfo=UTC)) == "5 July, 01:05 CEST"
