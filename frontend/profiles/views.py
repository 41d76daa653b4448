"""A player's page."""

from calendar import Calendar
from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.pages import charts
from frontend.pages.months import months_around
from frontend.profiles.forms import ProfileForm
from frontend.profiles.progress import progress_context, trophies_context
from frontend.templatetags.formatting import clock
from games.clubs.membership import clubs_listed_for, clubs_of
from games.daily.days import day_at
from games.log import Status
from games.modes import MODES
from leaderboards.moderation.effects import voided_days
from leaderboards.profiles import history
from leaderboards.profiles.statistics import Profile, Selection, player_named
from leaderboards.results.models import Result

_GAMES_PER_PAGE = 20
_WINS_PER_AVERAGE = 10


class CalendarCell(NamedTuple):
    day: date
    result: Result | None
    outcome: str

    @property
    def label(self) -> str:
        lost = _("Won but not counted") if self.result and self.result.won else _("Not won")
        labels = {"won": _("Won"), "held": _("Held for review"), "voided": _("Voided")}
        return labels.get(self.outcome, lost)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, query = player_named(name), ProfileForm(request.GET).cleaned_or_refused()
    shown = Profile(player, signed_in_player(request))
    weeks = _calendar(query["month"], shown)
    has_dailies = any(cell and cell.result for week in weeks for cell in week)
    context = {
        "player": player,
        "profile": shown,
        "ratings": charts.over_time([(at, skill.points) for at, skill in shown.ratings], str),
        "weekdays": WEEKDAYS_ABBR.values(),
        "weeks": weeks,
        "shows_calendar": has_dailies or shown.daily_streak.longest or "month" in request.GET,
        "clubs": clubs_of(player).filter(pk__in=clubs_listed_for(shown.viewer)),
        **months_around(query["month"], day_at(player.date_joined)),
        **progress_context(shown.progress),
        **trophies_context(shown.trophies()),
        **_statistics(shown, query),
        **_history(shown, query),
    }
    return render(request, "profiles/profile.html", context)


def _statistics(shown: Profile, query: dict[str, Any]) -> dict[str, Any]:
    """The table has every variant. The plots are of one, by default the most played."""
    has_only_practice = shown.selections(ranked=False) and not shown.selections(ranked=True)
    ranked = query["stats"] == "ranked" if query["stats"] else not has_only_practice
    selections = shown.selections(ranked=ranked)
    if query["stats_variant"] or not selections:
        plotted = Selection(ranked, query["stats_variant"] and query["stats_variant"].key)
    else:
        plotted = selections[0]
    wins = shown.latest_wins(plotted)
    times = [(win.finished_at, win.time_ms) for win in wins]
    averages = charts.running_average([win.time_ms for win in wins], _WINS_PER_AVERAGE)
    moves = [(win.finished_at, win.moves) for win in wins]
    return {
        "has_statistics": bool(has_only_practice or shown.selections(ranked=True)),
        "statistics_chosen": bool(query["stats"] or query["stats_variant"]),
        "plotted": plotted,
        "variants": [
            (each.variant, shown.totals(each), list(shown.totals_by_difficulty(each)))
            for each in selections
        ],
        "win_rates": [row for row in shown.totals_by_difficulty(plotted) if row[0]],
        "times": charts.over_time(times, clock, averages),
        "moves": charts.over_time(moves, str, [win.par for win in wins]),
        "best_times": shown.best_times(plotted),
    }


def _history(shown: Profile, query: dict[str, Any]) -> dict[str, Any]:
    """It does not count the games, which would take longer the more there are."""
    variant = query["variant"].key if query["variant"] else ""
    filters = {"kind": query["kind"], "variant": variant, "status": query["status"]}
    games = history.begun(history.games_of(shown.player, shown.viewer, **filters))
    page = query["page"]
    found = list(games[(page - 1) * _GAMES_PER_PAGE :][: _GAMES_PER_PAGE + 1])
    played = [each.variant for ranked in (True, False) for each in shown.selections(ranked=ranked)]
    return {
        "games": history.listed(found[:_GAMES_PER_PAGE], shown.viewer),
        "newer_page": page - 1,
        "older_page": page + 1 if found[_GAMES_PER_PAGE:] else None,
        "filters": filters,
        "is_filtered": any(filters.values()),
        "modes": MODES.values(),
        "statuses": list(Status),
        "variant_keys": list(dict.fromkeys(filter(None, [*played, variant]))),
    }


def _calendar(month: date, shown: Profile) -> list[list[CalendarCell | None]]:
    dailies, voided = shown.dailies_of(month), voided_days()

    def cell(day: date) -> CalendarCell:
        result, why_not_counted = dailies.get(day, (None, ""))
        if result is None or day in voided:
            return CalendarCell(day, result, "voided" if day in voided else "")
        held_or_lost = "held" if why_not_counted == "held" else "not won"
        return CalendarCell(
            day, result, "won" if result.won and not why_not_counted else held_or_lost
        )

    weeks = Calendar().monthdatescalendar(month.year, month.month)
    return [[cell(day) if day.month == month.month else None for day in week] for week in weeks]
