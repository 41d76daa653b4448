"""A player's page."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.templatetags.clock import clock
from frontend.views import charts
from frontend.views.query_params import chosen_month, months_around, page_number
from games.daily.days import day_at
from leaderboards.boards.player_results import PlayerResults
from leaderboards.moderation.effects import why_not_counted
from leaderboards.profiles.statistics import player_named, profile_of
from leaderboards.results.models import Result

_GAMES_PER_PAGE = 20
_PLOTTED = 100


class Square(NamedTuple):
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
    player, month = player_named(name), chosen_month(request.GET.get("month"))
    found = profile_of(player)
    games = player.games.select_related("snapshot").order_by("-started_at", "id")
    page = Paginator(games, _GAMES_PER_PAGE).get_page(page_number(request))
    results = Result.objects.filter(game__in=[game.id for game in page])
    not_counted = dict(results.values_list("pk", why_not_counted()))
    times = [(win.finished_at, win.time_ms) for win in found.wins[-_PLOTTED:]]
    ratings = [(at, skill.points) for at, skill in found.ratings[-_PLOTTED:]]
    context = {
        "player": player,
        "profile": found,
        "times": charts.over_time(times, clock),
        "ratings": charts.over_time(ratings, str),
        "weeks": _calendar(month, found.dailies),
        "page": page,
        "games": [(game, not_counted.get(game.id)) for game in page],
        "latest_game": games.first(),
    }
    around = months_around(month, day_at(player.date_joined))
    return render(request, "players/profile.html", context | around)


def _calendar(month: date, dailies: PlayerResults) -> list[list[Square | None]]:
    results, won = {r.day: r for r in dailies.results}, {r for r in dailies.counted if r.won}

    def square(day: date) -> Square:
        result = results.get(day)
        if result is None or day in dailies.voided_days:
            return Square(day, result, "voided" if day in dailies.voided_days else "")
        held_or_lost = "held" if result in dailies.held else "not won"
        return Square(day, result, "won" if result in won else held_or_lost)

    weeks = Calendar().monthdatescalendar(month.year, month.month)
    return [[square(day) if day.month == month.month else None for day in week] for week in weeks]
