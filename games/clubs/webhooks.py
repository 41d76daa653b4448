"""Telling a club's chat about the club's activities, through its webhook."""

import asyncio
import ssl
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import NamedTuple

import httpx
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation

from games.activity.models import Activity
from games.activity.wording import Notice, has_wording, notice_of
from games.clubs.models import MAX_WEBHOOK_LENGTH, Club
from games.clubs.webhook_bodies import body_for
from games.infra.db_threads import in_thread
from games.jobs.handlers import Failure, Work
from games.jobs.queue import enqueue, retry, waiting
from games.refusal import Malformed, excerpt, gettext_noop

SEND_ACTIVITY = "send_to_webhook"
"""Its key is the club's id, and its detail the activity's."""
SEND_TEST = "test_webhook"
"""A kind of its own, so that a test never waits behind a message that is being retried."""

TIMEOUT_S = 10
RETRY_AFTER_S = (15, 60, 300, 1800, 3 * 3600)
_LONGEST_WAIT_S = 24 * 3600
_HTTPS_ONLY = ("discord.com", "discordapp.com", "hooks.slack.com")
# The webhook was deleted or its token is wrong. Discord restricts a sender that keeps trying.
_GONE = (401, 404, 410)


class _Outcome(NamedTuple):
    error: str = ""
    may_recover: bool = False
    wait_s: float = 0
    is_gone: bool = False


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


def queue_for_webhook(activity: Activity, **_: object) -> None:
    listening = Club.objects.filter(closed=False, webhook_stopped=False).exclude(webhook="")
    if (
        activity.club_id
        and has_wording(activity)
        and listening.filter(pk=activity.club_id).exists()
    ):
        enqueue(SEND_ACTIVITY, activity.club_id, detail=str(activity.pk))


def retry_now(club_id: str) -> None:
    """The webhook has been repaired, so a message that failed need not wait for its next try."""
    retry(waiting(SEND_ACTIVITY).filter(key=club_id).exclude(error=""))


async def send_activity(work: Work) -> datetime | None:
    """A message that cannot be delivered is given up. The club's settings page says why."""
    if (found := await in_thread(_message, work.key, int(work.details[0]))) is None:
        return None
    club, notice = found
    outcome = await _send(club.webhook, notice)
    if not await in_thread(_note, club, outcome) and outcome.error:
        # The address was replaced meanwhile, and the new one deserves a try at once.
        return timezone.now()
    if outcome.may_recover and work.tries < len(RETRY_AFTER_S):
        raise Failure(outcome.error, not_before_s=outcome.wait_s)
    return None


async def send_test(work: Work) -> None:
    """It is tried once, even if the webhook has been stopped. If it arrives, sending resumes."""
    if (club := await in_thread(_open_club, work.key)) is not None:
        notice = Notice([f"News of {club.name} will appear here."], f"/clubs/{club.id}")
        outcome = await _send(club.webhook, notice)
        if await in_thread(_note, club, outcome) and not outcome.error:
            await in_thread(retry_now, club.id)


def _open_club(club_id: str) -> Club | None:
    return Club.objects.filter(pk=club_id, closed=False).exclude(webhook="").first()


def _message(club_id: str, activity_id: int) -> tuple[Club, Notice] | None:
    club, activity = _open_club(club_id), Activity.objects.filter(pk=activity_id).first()
    if club is None or club.webhook_stopped or activity is None:
        return None
    with translation.override("en"):
        return (club, notice) if (notice := notice_of(activity)) else None


def _note(club: Club, outcome: _Outcome) -> bool:
    """Returns false, and notes nothing, if the club has another webhook by now."""
    unchanged = Club.objects.filter(pk=club.pk, webhook=club.webhook)
    stopped = outcome.is_gone or (club.webhook_stopped and bool(outcome.error))
    return bool(unchanged.update(webhook_error=outcome.error, webhook_stopped=stopped))


async def _send(webhook: str, notice: Notice) -> _Outcome:
    """The answer's body is never read, so its size does not matter."""
    try:
        # The operator may have changed the list of hosts since the webhook was saved.
        url = httpx.URL(clean_webhook(webhook))
        client = httpx.AsyncClient(verify=_certificates(), trust_env=False, timeout=None)
        request = client.stream("POST", url, json=body_for(url.path, notice))
        async with asyncio.timeout(TIMEOUT_S), client, request as answer:
            return _outcome_of(answer)
    except Malformed as refusal:
        return _Outcome(refusal.message)
    except (httpx.HTTPError, OSError) as failure:
        # A timeout is an OSError, and so is the ssl.SSLError that httpx lets through on reading.
        return _Outcome(type(failure).__name__, may_recover=True)


def _outcome_of(answer: httpx.Response) -> _Outcome:
    if answer.is_success:
        return _Outcome()
    return _Outcome(
        f"HTTP {answer.status_code}",
        may_recover=answer.status_code in (408, 429) or answer.is_server_error,
        wait_s=min(_seconds_in(answer.headers.get("Retry-After", "")), _LONGEST_WAIT_S),
        is_gone=answer.status_code in _GONE,
    )


def _seconds_in(retry_after: str) -> float:
    """The header is a number of seconds, or a date. Anything else counts as no wait."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(retry_after) - timezone.now()).total_seconds()
    return 0


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def failing_clubs() -> QuerySet[Club]:
    """Those whose latest message was not delivered. Private ones too, so it is only for admins."""
    return Club.objects.filter(closed=False).exclude(webhook="").exclude(webhook_error="")
