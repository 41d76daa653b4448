"""A player's page."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.templatetags.formatting import clock
from frontend.views import charts
from frontend.views.forms import ProfileForm
from frontend.views.months import months_around
from games.daily.days import day_at
from leaderboards.boards.player_results import PlayerResults
from leaderboards.moderation.effects import why_not_counted
from leaderboards.profiles.statistics import player_named, profile_of
from leaderboards.results.models import Result

_GAMES_PER_PAGE = 20
_MAX_CHART_POINTS = 100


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
    month = query["month"]
    stats = profile_of(player)
    games = player.games.select_related("snapshot").order_by("-started_at", "id")
    page = Paginator(games, _GAMES_PER_PAGE).get_page(query["page"])
    results = Result.objects.filter(game__in=[game.id for game in page])
    not_counted = dict(results.values_list("pk", why_not_counted()))
    times = [(win.finished_at, win.time_ms) for win in stats.wins[-_MAX_CHART_POINTS:]]
    ratings = [(at, skill.points) for at, skill in stats.ratings[-_MAX_CHART_POINTS:]]
    context = {
        "player": player,
        "profile": stats,
        "times": charts.over_time(times, clock),
        "ratings": charts.over_time(ratings, str),
        "weekdays": WEEKDAYS_ABBR.values(),
        "weeks": _calendar(month, stats.dailies),
        "page": page,
        "games": [(game, not_counted.get(game.id)) for game in page],
        "latest_game": games.first(),
    }
    around = months_around(month, day_at(player.date_joined))
    return render(request, "players/profile.html", context | around)


def _calendar(month: date, dailies: PlayerResults) -> list[list[CalendarCell | None]]:
    results, won = {r.day: r for r in dailies.results}, {r for r in dailies.counted if r.won}

    def cell(day: date) -> CalendarCell:
        result = results.get(day)
        if result is None or day in dailies.voided_days:
            return CalendarCell(day, result, "voided" if day in dailies.voided_days else "")
        held_or_lost = "held" if result in dailies.held else "not won"
        return CalendarCell(day, result, "won" if result in won else held_or_lost)

    weeks = Calendar().monthdatescalendar(month.year, month.month)
    return [[cell(day) if day.month == month.month else None for day in week] for week in weeks]
