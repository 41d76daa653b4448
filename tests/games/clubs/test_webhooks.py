import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from urllib.parse import quote

import pytest
from anyio._backends._asyncio import SocketStream
from django.utils import timezone

from games.activity.recording import record
from games.activity.wording import Notice, time_text
from games.clubs import webhooks
from games.clubs.organising import edit_club, send_test_message
from games.clubs.webhook_bodies import body_for
from games.clubs.webhooks import SEND_ACTIVITY, SEND_TEST, clean_webhook
from games.jobs import handlers, worker
from games.jobs.models import Job
from games.jobs.running import do_due_work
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
    club.owner = owner
    tell(club, *messages)
    return club


def tell(club, *messages):
    for text in messages:
        record("message", club_id=club.id, text=text, path="")


def send_due():
    do_due_work(SEND_TEST, SEND_ACTIVITY)


def heard(receiver):
    return [(path, body["text"].split()[0]) for path, body in receiver.received]


def test_messages_are_sent_once_and_in_order(receiver):
    club_with(f"{receiver.url}/204", "First", "Second")
    for _ in range(2):
        send_due()
    assert heard(receiver) == [("/204", "First"), ("/204", "Second")]
    assert not Job.objects.exists()


def test_a_failing_receiver_is_tried_again_later_and_then_given_up(receiver, later):
    club = club_with(f"{receiver.url}/503", "Hello")
    for tries, wait_s in enumerate([*webhooks.RETRY_AFTER_S, 0], 1):
        send_due()
        send_due()
        assert len(receiver.received) == tries
        later(wait_s)
    club.refresh_from_db()
    assert (club.webhook_error, Job.objects.count()) == ("HTTP 503", 0)


def test_a_tls_error_on_reading_is_a_failure_like_any_other(receiver, monkeypatch, later):
    async def receive(*_, **__):
        raise ssl.SSLError("bad record mac")

    club = club_with(f"{receiver.url}/204", "First", "Second")
    with monkeypatch.context() as patched:
        patched.setattr(SocketStream, "receive", receive)
        for wait_s in webhooks.RETRY_AFTER_S:
            send_due()
            later(wait_s)
    club.refresh_from_db()
    assert club.webhook_error == "SSLError"
    send_due()
    assert (heard(receiver)[-1], Job.objects.count()) == (("/204", "Second"), 0)


@pytest.mark.parametrize(
    ("header", "wait_s"),
    [("900", 900), ("899.5", 900), ("date", 900), ("soon", 15), ("nan", 15), ("1e99", 86_400)],
)
def test_retry_after_is_obeyed(receiver, header, wait_s):
    if header == "date":
        header = format_datetime(timezone.now() + timedelta(seconds=wait_s), usegmt=True)
    club_with(f"{receiver.url}/429?Retry-After={quote(header)}", "Hello")
    send_due()
    waits_s = (Job.objects.get().due_at - timezone.now()).total_seconds()
    assert waits_s == pytest.approx(wait_s, abs=5)


@pytest.mark.parametrize("status", [401, 404, 410])
def test_a_webhook_that_is_gone_gets_nothing_more_until_it_is_replaced(receiver, status):
    club = club_with(f"{receiver.url}/{status}", "First", "Second")
    send_due()
    tell(club, "Third")
    send_due()
    assert heard(receiver) == [(f"/{status}", "First")]
    edit_club(club, club.owner, webhook=f"{receiver.url}/204")
    tell(club, "Fourth")
    send_due()
    assert heard(receiver)[1:] == [("/204", "Fourth")]


def test_a_test_waits_behind_no_retry(receiver):
    club = club_with(f"{receiver.url}/503", "Hello")
    send_due()
    send_test_message(club, club.owner)
    send_due()
    assert heard(receiver) == [("/503", "Hello"), ("/503", "News")]


def test_a_repaired_webhook_gets_its_test_and_its_waiting_messages_at_once(receiver):
    club = club_with(f"{receiver.url}/503", "First", "Second")
    send_due()
    send_test_message(club, club.owner, f"{receiver.url}/204")
    send_due()
    assert heard(receiver)[1:] == [("/204", "News"), ("/204", "First"), ("/204", "Second")]


def test_a_redirect_is_not_followed(receiver):
    club = club_with(f"{receiver.url}/307", "Hello")
    send_due()
    club.refresh_from_db()
    assert (heard(receiver), club.webhook_error) == ([("/307", "Hello")], "HTTP 307")


def test_a_slow_receiver_delays_no_other_club(receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_S", 3)
    monkeypatch.setattr(worker, "periodic_tasks", list)
    slow = club_with(f"{receiver.url}/slow", "Hello")
    club_with(f"{receiver.url}/204", "First", "Second")
    failed = Job.objects.exclude(error="")

    async def send():
        task = asyncio.create_task(worker.Worker().run())
        async with asyncio.timeout(20):
            for is_done in (lambda: len(receiver.received) == 3, failed.exists):
                assert not await handlers.QUICK.run(failed.exists)
                while not await handlers.QUICK.run(is_done):  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
        task.cancel()

    asyncio.run(send())
    slow.refresh_from_db()
    assert (slow.webhook_error, Job.objects.get().key) == ("TimeoutError", slow.id)


def test_a_host_that_the_operator_has_since_removed_gets_nothing(receiver, settings):
    club_with(f"{receiver.url}/204", "Hello")
    settings.FREECELL_WEBHOOK_HOSTS = ["localhost"]
    send_due()
    assert (receiver.received, Job.objects.count()) == ([], 0)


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
    text = "@everyone <!here> **a** [b](https://c.example) :d: 1:02.3"
    body = body_for("/api/webhooks/1/a", Notice([text], "/clubs/1"))
    link = "\nhttps://cards.example/clubs/1"
    assert body == {
        "content": "@\u200beveryone \\<\\!here\\> \\*\\*a\\*\\* "
        f"\\[b\\](https:\u200b//c.\u200bexample) :\u200bd: 1:02.3{link}",
        "allowed_mentions": {"parse": []},
        "text": "@\u200beveryone &lt;!here&gt; **a** "
        f"[b](https:\u200b//c.\u200bexample) :\u200bd: 1:02.3{link}",
        "mrkdwn": False,
    }


def test_tied_places_are_not_read_as_a_list():
    body = body_for("/api/webhooks/1/a", Notice(["1. Ann", "1. Bob", "3. Cy"]))
    assert body["content"].splitlines() == [r"1\. Ann", r"1\. Bob", r"3\. Cy"]


def test_each_service_gets_the_body_that_it_accepts(receiver, settings):
    settings.FREECELL_URL = "https://cards.example"
    paths = [f"/hooks/{'a' * 26}", "/v1/spaces/A/messages?key=k", "/workflows/1/triggers/manual"]
    for path in paths:
        club = club_with(receiver.url + path)
        record("message", club_id=club.id, text="Cup\n1. *a* <b|c>", path="/x")
        send_due()
    mattermost, google_chat, teams = (body for _, body in receiver.received)
    link = "https://cards.example/x"
    assert mattermost == {"text": f"Cup\n1\\. \\*a\\* &lt;b\\|c&gt;\n{link}"}
    assert google_chat.keys() == {"cardsV2"}
    [widget] = google_chat["cardsV2"][0]["card"]["sections"][0]["widgets"]
    html = f'Cup<br>1. *a* &lt;b|c&gt;<br><a href="{link}">{link}</a>'
    assert widget == {"textParagraph": {"text": html}}
    card = teams["attachments"][0]["content"]
    assert (teams["type"], card["type"]) == ("message", "AdaptiveCard")
    assert [block["inlines"][0]["text"] for block in card["body"]] == ["Cup", "1. *a* <b|c>"]
    assert card["actions"][0]["url"] == link


def test_a_time_is_given_in_the_sites_zone(settings):
    settings.TIME_ZONE = "Europe/Berlin"
    assert time_text(datetime(2030, 7, 4, 23, 5, tzinfo=UTC)) == "5 July, 01:05 CEST"
