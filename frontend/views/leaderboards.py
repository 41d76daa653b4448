"""The leaderboard pages."""

from datetime import date
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.schemas.csv_export import ROWS_PER_FILE
from frontend.views import charts, forms
from frontend.views.months import month_or_current, months_around
from games.daily.days import parse_day, today
from games.daily.models import Daily
from games.rules import Setup, parse_deal_number
from games.solo.starting import daily_to_practise
from games.visibility import is_sealed
from leaderboards.boards import archive, reading, specs
from leaderboards.boards.models import DaySummary
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.moderation.effects import voiding_of
from leaderboards.scoring import seasons
from leaderboards.scoring.distribution import percentile
from leaderboards.scoring.skills import PROVISIONAL_RACES

PAGE_SIZE = 50


@require_safe
def daily_page(request: HttpRequest, date: str | None = None) -> HttpResponse:
    day = parse_day(date) if date else today()
    query = forms.GameLeaderboardForm(request.GET).cleaned_or_refused()
    daily, voiding = Daily.objects.filter(date=day).first(), voiding_of(day)
    days = Daily.objects.order_by("date").values_list("date", flat=True)
    context = _page_context(request, specs.daily(day, query["by"]), query, "daily-leaderboard", day)
    context |= {
        "day": day,
        "daily": daily,
        "voiding": voiding,
        "unsealed": daily and not is_sealed(daily.setup, signed_in_player(request)),
        "earlier": days.filter(date__lt=day).last(),
        "later": None if day == today() else days.filter(date__gt=day).first() or today(),
    }
    if not voiding and (summary := DaySummary.objects.filter(day=day, winners__gt=0).first()):
        mine, spread = context["mine"], summary.spread
        own_ms = mine.result.time_ms if mine and mine.result.won else None
        context["summary"] = summary
        context["chart"] = charts.spread_chart(spread["bin_ms"], spread["counts"], own_ms)
    return render(request, "leaderboards/day.html", context)


@require_safe
def solo_page(request: HttpRequest) -> HttpResponse:
    query = forms.SoloLeaderboardForm(request.GET).cleaned_or_refused()
    spec = specs.solo(query["period"], today(), query["by"])
    context = _page_context(request, spec, query, "solo-leaderboard")
    return render(request, "leaderboards/solo.html", context)


@require_safe
def deal_page(request: HttpRequest, deal: str) -> HttpResponse:
    number = parse_deal_number(deal)
    query = forms.GameLeaderboardForm(request.GET).cleaned_or_refused()
    spec = specs.deal(Setup.from_deal(number), query["by"])
    context = _page_context(request, spec, query, "deal-leaderboard", number)
    return render(request, "leaderboards/deal.html", context | {"deal": number})


@require_safe
def season_page(request: HttpRequest, month: str | None = None) -> HttpResponse:
    first = month_or_current(month)
    query = forms.LeaderboardForm(request.GET).cleaned_or_refused()
    context = _page_context(
        request, specs.season(first), query, "season-leaderboard", f"{first:%Y-%m}"
    )
    context |= months_around(first, _first_day()) | {"counted": seasons.days_counted(first)}
    return render(request, "leaderboards/season.html", context)


@require_safe
def streaks_page(request: HttpRequest) -> HttpResponse:
    query = forms.StreakLeaderboardForm(request.GET).cleaned_or_refused()
    context = _page_context(
        request, specs.streaks(query["of"], query["span"]), query, "streak-leaderboard"
    )
    return render(request, "leaderboards/streaks.html", context)


@require_safe
def ratings_page(request: HttpRequest) -> HttpResponse:
    query = forms.LeaderboardForm(request.GET).cleaned_or_refused()
    context = _page_context(request, specs.RATINGS, query, "rating-leaderboard")
    return render(
        request, "leaderboards/ratings.html", context | {"provisional_races": PROVISIONAL_RACES}
    )


@require_safe
def archive_page(request: HttpRequest, month: str | None = None) -> HttpResponse:
    first = month_or_current(month)
    context = {"tab": "archive", "days": archive.dailies_of(first), "today": today()}
    return render(
        request, "leaderboards/archive.html", context | months_around(first, _first_day())
    )


@require_safe
def practice_daily(request: HttpRequest, date: str) -> HttpResponse:
    daily = daily_to_practise(parse_day(date), signed_in_player(request))
    return redirect("practice", daily.deal)


def _first_day() -> date:
    return Daily.objects.order_by("date").values_list("date", flat=True).first() or today()


def _page_context(
    request: HttpRequest,
    spec: LeaderboardSpec,
    query: dict[str, Any],
    route: str,
    *path: object,
) -> dict[str, Any]:
    """`route` is the name of the leaderboard's page, and of its route in the API."""
    viewer = signed_in_player(request)
    leaderboard = reading.leaderboard(spec, viewer)
    offset, find_me = (query["page"] - 1) * PAGE_SIZE, query["find_me"]
    choices = {name: str(query[name]) for name in query if name not in ("page", "find_me")}
    total, offset, rows, mine = leaderboard.excerpt(viewer, PAGE_SIZE, offset, find_me=find_me)
    page = Paginator(range(total), PAGE_SIZE).get_page(offset // PAGE_SIZE + 1)
    if total and not rows:
        rows = leaderboard.page(PAGE_SIZE, offset := page.start_index() - 1)
    csv_query = choices | {"format": "csv", "offset": str(offset // ROWS_PER_FILE * ROWS_PER_FILE)}
    return {
        **choices,
        "tab": route,
        "page": page,
        "rows": [(row, percentile(row.rank, total)) for row in rows],
        "mine": mine,
        "not_listed": leaderboard.why_not_listed(viewer) if viewer and not mine else None,
        "my_percentile": mine and percentile(mine.rank, total),
        "mine_is_elsewhere": mine and mine not in rows,
        "accounts_only": not settings.FREECELL_RANK_GUESTS,
        "csv_url": f"{reverse(f'api:{route}', args=path)}?{urlencode(csv_query)}",
        "csv_is_partial": total > ROWS_PER_FILE,
    }
