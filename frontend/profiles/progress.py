"""The typical time, its plots and the trophies, for a player's page."""

from typing import Any

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from frontend.pages import charts
from frontend.templatetags.formatting import minutes_and_seconds
from leaderboards.profiles.progress import Progress
from leaderboards.trophies.reading import ListedTrophy, Trophies, TrophyKind


def progress_context(progress: Progress) -> dict[str, Any]:
    time_ms = progress.typical_time_ms
    return {
        "typical_time": None if time_ms is None else _to_the_second(time_ms),
        "games_needed": progress.games_needed,
        "trend": _trend(progress),
        "typical_times": charts.by_month(progress.typical_times, _to_the_second),
        "percentiles": charts.by_month(progress.daily_percentiles, str),
    }


def trophies_context(trophies: Trophies) -> dict[str, Any]:
    names = {
        TrophyKind.DAILY: _("Dailies"),
        TrophyKind.MONTH: _("Months"),
        TrophyKind.EVENT: _("Events"),
    }
    return {
        "trophy_counts": [
            (names[kind], each) for kind, each in trophies.counts.items() if any(each)
        ],
        "trophies": [(one.rank, _title(one), trophy_url(one)) for one in trophies.latest],
    }


def trophy_url(trophy: ListedTrophy) -> str:
    if trophy.competition:
        return trophy.competition.get_absolute_url()
    if trophy.kind is TrophyKind.MONTH:
        return reverse("month-leaderboard", args=[f"{trophy.day:%Y-%m}"])
    return reverse("daily-leaderboard", args=[trophy.day])


def _title(trophy: ListedTrophy) -> str:
    if trophy.competition:
        return trophy.competition.title
    if trophy.kind is TrophyKind.MONTH:
        return _("Monthly table, %(month)s") % {
            "month": date_format(trophy.day, "YEAR_MONTH_FORMAT")
        }
    return _("Daily, %(date)s") % {"date": date_format(trophy.day)}


def _trend(progress: Progress) -> str:
    """Against the last month before. Blank if there is none."""
    match progress.typical_times:
        case [*_earlier, (month, then_ms), (_latest, now_ms)]:
            change = round(now_ms / 1000) - round(then_ms / 1000)
            then = date_format(month, "YEAR_MONTH_FORMAT")
            words = {"time": minutes_and_seconds(abs(change)), "month": then}
            if change < 0:
                return _("%(time)s faster than in %(month)s") % words
            if change > 0:
                return _("%(time)s slower than in %(month)s") % words
            return _("the same as in %(month)s") % words
    return ""


def _to_the_second(time_ms: int) -> str:
    """Tenths would claim more than an estimate knows."""
    return minutes_and_seconds(round(time_ms / 1000))
