"""Telling a club's chat about its events, through a webhook that suits Discord and Slack."""

import asyncio
import re
import ssl
from datetime import datetime, timedelta
from functools import cache
from html import escape
from typing import Any

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from games.clubs.models import MAX_WEBHOOK_LENGTH, Club, PendingAnnouncement
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic, hub
from games.refusal import Malformed, Refusal, excerpt, gettext_noop

TIMEOUT_S = 10
# The waits between tries. The first is longer than the timeout, so no two tries overlap.
RETRY_AFTER_S = (15, 60, 300, 1800, 3 * 3600)
_MAX_SENDING = 50
_HTTPS_ONLY = ("discord.com", "discordapp.com", "hooks.slack.com")

# What starts a mention, a link or an emoji's code. A zero-width space after it disarms it.
_TRIGGER = re.compile(r"@|[.:](?=[^\W\d]|/)")
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#!-]")

_sending: set[asyncio.Task[None]] = set()


def announce(club: Club, text: str, path: str = "") -> None:
    """Queue a message in the caller's transaction. All of `text` is shown as plain text.

    Messages are in English, whatever the language of the request that causes one.
    """
    if club.webhook and not club.closed:
        club.pending_announcements.create(text=text, path=path)
        hub.publish_on_commit(Topic.ANNOUNCEMENT)


def time_text(instant: datetime) -> str:
    """For a message, which has readers in any zone: in the site's, which it names."""
    local = timezone.localtime(instant, timezone.get_default_timezone())
    return f"{local.day} {local:%B, %H:%M %Z}"


def clean_webhook(typed: str) -> str:
    """Checked with the parser that also sends, so that the two cannot disagree about the host."""
    if not (text := typed.strip()):
        return ""
    try:
        url = httpx.URL(text)
        host = url.host
    except (httpx.InvalidURL, UnicodeError):
        url, host = httpx.URL(), ""
    schemes = ("https",) if host in _HTTPS_ONLY else ("https", "http")
    well_formed = host and not url.userinfo and 0 < (url.port or 443) < 2**16 and " " not in text
    if not well_formed or url.scheme not in schemes or len(text) > MAX_WEBHOOK_LENGTH:
        raise Malformed(
            gettext_noop("A webhook is an https:// address of at most %(max)d characters"),
            max=MAX_WEBHOOK_LENGTH,
        )
    if not {host, f"{host}:{url.port}"} & set(settings.FREECELL_WEBHOOK_HOSTS):
        raise Malformed(
            gettext_noop("This site sends webhooks only to %(hosts)s, not to %(host)s"),
            hosts=", ".join(settings.FREECELL_WEBHOOK_HOSTS),
            host=excerpt(host),
        )
    return text


def message_body(text: str, path: str) -> dict[str, Any]:
    """Discord reads `content` and `allowed_mentions`. Slack reads `text` and `mrkdwn`."""
    disarmed = _TRIGGER.sub("\\g<0>\u200b", text)
    link = f"\n{settings.FREECELL_URL}{path}" if path and settings.FREECELL_URL else ""
    return {
        "content": _DISCORD_MARKUP.sub(r"\\\g<0>", disarmed) + link,
        "allowed_mentions": {"parse": []},
        "text": escape(disarmed, quote=False) + link,
        "mrkdwn": False,
    }


async def send_announcements() -> None:
    """Start sending those that are due. It waits for no receiver."""
    for announcement in await in_thread(_claim_due, _MAX_SENDING - len(_sending)):
        _sending.add(task := asyncio.create_task(_send(announcement)))
        task.add_done_callback(_sending.discard)


def _claim_due(most: int) -> list[PendingAnnouncement]:
    """Only each club's oldest, to keep their order. It is put off first, in case of a crash."""
    now, queue, claimed = timezone.now(), PendingAnnouncement.objects, []
    oldest = queue.values("club").annotate(first=Min("id")).values("first")
    due = queue.filter(id__in=oldest, due_at__lte=now).select_related("club").order_by("due_at")
    for each in due[:most]:
        wait = timedelta(seconds=RETRY_AFTER_S[min(each.tries, len(RETRY_AFTER_S) - 1)])
        if queue.filter(id=each.id, tries=each.tries).update(
            tries=each.tries + 1, due_at=now + wait
        ):
            claimed.append(each)
    return claimed


async def _send(announcement: PendingAnnouncement) -> None:
    club, error, may_recover = announcement.club, "", False
    try:
        # The operator may have changed the list of hosts since the webhook was saved.
        if not club.closed and (url := clean_webhook(club.webhook)):
            status = await _post(url, message_body(announcement.text, announcement.path))
            if not httpx.codes.is_success(status):
                error, may_recover = f"HTTP {status}", status in (408, 429) or status >= 500
    except Malformed as refusal:
        error = refusal.message
    except (httpx.HTTPError, TimeoutError) as failure:
        error, may_recover = type(failure).__name__, True
    retry = may_recover and announcement.tries < len(RETRY_AFTER_S)
    try:
        await in_thread(_record, announcement, error, retry=retry)
    except Refusal:
        # The database is down. The message is still queued, and will be sent again.
        return


async def _post(url: str, body: dict[str, Any]) -> int:
    """The answer's body is never read, so its size does not matter."""
    client = httpx.AsyncClient(verify=_certificates(), trust_env=False, timeout=None)
    async with asyncio.timeout(TIMEOUT_S), client, client.stream("POST", url, json=body) as answer:
        return answer.status_code


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


@transaction.atomic
def _record(announcement: PendingAnnouncement, error: str, *, retry: bool) -> None:
    same_webhook = Club.objects.filter(id=announcement.club_id, webhook=announcement.club.webhook)
    same_webhook.update(webhook_error=error)
    if not retry:
        announcement.delete()
        hub.publish_on_commit(Topic.ANNOUNCEMENT)
