"""Telling each player of a settled daily how they did, and of any trophy."""

from datetime import date, timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.activity.models import Activity
from games.activity.recording import record
from games.competitions.models import Competition
from games.daily.days import end_of
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told
from leaderboards.trophies.awarding import trophies_of
from leaderboards.trophies.periods import TrophyPeriod
from leaderboards.trophies.settling import final_ranks_of_day, podium_of_month

SETTLED = "period_settled"
"""The kind of activity."""

# After a longer outage, a result is no longer news.
_NEWS_FOR = timedelta(days=7)


def record_day(day: date, **_: object) -> None:
    _record(TrophyPeriod(day))


def record_month(month: date, **_: object) -> None:
    _record(TrophyPeriod.month_of(month))


def _record(period: TrophyPeriod) -> None:
    if timezone.now() < end_of(period.day) + _NEWS_FOR:
        record(SETTLED, period=period.key)


def _ranked(activity: Activity, competition: Competition | None) -> dict[str, dict[str, Any]]:
    period = TrophyPeriod.from_key(activity.params["period"])
    ranks = podium_of_month(period.day) if period.monthly else final_ranks_of_day(period.day)
    return {
        one.player_id: {"rank": one.rank, "total": one.out_of, "trophy": one.has_trophy}
        for one in ranks
    }


def _word(told: Told) -> Line:
    """It gives the rank at the close. Its link leads to what later rulings have made of that."""
    period = TrophyPeriod.from_key(told.params["period"])
    if period.monthly:
        text = _("You were ranked %(rank)d of %(total)d in the dailies of %(month)s.")
        path = reverse("month-leaderboard", args=[period.key])
    else:
        text = _("You were ranked %(rank)d of %(total)d in the daily of %(day)s.")
        path = reverse("daily-leaderboard", args=[period.key])
    names = {
        "day": date_format(period.day, "MONTH_DAY_FORMAT"),
        "month": date_format(period.day, "YEAR_MONTH_FORMAT"),
    }
    keeps_it = told.params["trophy"] and trophies_of(period).filter(player=told.reader).exists()
    trophy = [_("That earns you a trophy.")] * keeps_it
    return Line(" ".join([text % {**told.params, **names}, *trophy]), path)


NEWS = [News(SETTLED, ItemKind.DAILY_RESULT, _word, _ranked)]
