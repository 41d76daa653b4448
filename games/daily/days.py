"""Which day it is, and the day's deal."""

import calendar
import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from games.daily.models import Daily
from games.play.ranked_deals import draw_deal
from games.refusal import Malformed, Refusal, excerpt, gettext_noop
from games.store.models import Game


def today() -> date:
    return day_at(timezone.now())


def day_at(instant: datetime) -> date:
    return timezone.localdate(instant, timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
    return midnight.astimezone(UTC)


def parse_day(text: str) -> date:
    """Raises `Refusal` unless the text is a date that is not in the future."""
    day = None
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            day = date.fromisoformat(text)
    if day is None:
        raise Malformed(
            gettext_noop("%(text)s is not a date: write it as YYYY-MM-DD"), text=excerpt(text)
        )
    if day > today():
        raise Refusal(
            "not_found", gettext_noop("The daily of %(day)s has not been dealt yet"), day=day
        )
    return day


def parse_month(text: str) -> date:
    """Returns the month's first day. Raises `Refusal` for bad text or a future month."""
    if not re.fullmatch(r"[2-9]\d{3}-(0[1-9]|1[0-2])", text, re.ASCII):
        raise Malformed(
            gettext_noop("%(text)s is not a month: write it as YYYY-MM"), text=excerpt(text)
        )
    if (first := date.fromisoformat(f"{text}-01")) > today():
        raise Refusal(
            "not_found", gettext_noop("The month %(month)s has not begun yet"), month=text
        )
    return first


def days_of(month: date) -> list[date]:
    _, count = calendar.monthrange(month.year, month.month)
    return [month.replace(day=number) for number in range(1, count + 1)]


def todays_daily() -> Daily:
    return daily_of(today())


def daily_of(day: date) -> Daily:
    """The first call draws the deal. The date is the key, so concurrent calls get the same row."""
    if (daily := Daily.objects.filter(date=day).first()) is not None:
        return daily
    drawn = {"deal": draw_deal(_has_been_played), "closes_at": end_of(day)}
    return Daily.objects.get_or_create(date=day, defaults=drawn)[0]


def was_a_daily(deal: int) -> bool:
    return Daily.objects.filter(deal=deal).exists()


def _has_been_played(deal: int) -> bool:
    """Sealing a deal hides its earlier games, and their disappearance would reveal its number."""
    return was_a_daily(deal) or Game.objects.filter(deal=deal).exists()
