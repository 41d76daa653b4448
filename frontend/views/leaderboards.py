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

from frontend.api.csv_export import ROWS_PER_FILE
from frontend.auth.sessions import signed_in_player
from frontend.views import charts
from frontend.views.query_params import chosen, chosen_month, months_around, page_number
from games.daily.days import parse_day, today
from games.daily.models import Daily
from games.refusal import Refusal
from games.rules import Setup, parse_deal_number
from games.visibility import is_sealed, sealed
from leaderboards.boards import archive, reading, specs
from leaderboards.boards.models import DaySummary
from leaderboards.boards.specs import LeaderboardSpec, Period, Span, Streak
from leaderboards.moderation.effects import voiding_of
from leaderboards.scoring import seasons
from leaderboards.scoring.distribution import percentile
from leaderboards.scoring.orders import Order
from leaderboards.scoring.skills import PROVISIONAL_RACES

PAGE_SIZE = 50


@require_safe
def daily_page(request: HttpRequest, date: str | None = None) -> HttpResponse:
    day, order = parse_day(date) if date else today(), chosen(request, "by", Order.TIME)
    daily, voiding = Daily.objects.filter(date=day).first(), voiding_of(day)
    days = Daily.objects.order_by("date").values_list("date", flat=True)
    context = _listing(request, specs.daily(day, order), "daily-board", day, by=order)
    context |= {
        "day": day,
        "daily": daily,
        "voiding": voiding,
        "unsealed": daily and not is_sealed(daily.setup, signed_in_player(request)),
        "earlier": days.filter(date__lt=day).last(),
        "later": None if day == today() else days.filter(date__gt=day).first() or today(),
    }
    if not voiding and (tally := DaySummary.objects.filter(day=day, winners__gt=0).first()):
        mine, spread = context["mine"], tally.spread
        own_ms = mine.result.time_ms if mine and mine.result.won else None
        context["tally"] = tally
        context["chart"] = charts.spread_chart(spread["bin_ms"], spread["counts"], own_ms)
    return render(request, "boards/day.html", context)


@require_safe
def solo_page(request: HttpRequest) -> HttpResponse:
    order, period = chosen(request, "by", Order.TIME), chosen(request, "period", Period.ALL)
    context = _listing(
        request, specs.solo(period, today(), order), "solo-board", by=order, period=period
    )
    return render(request, "boards/solo.html", context)


@require_safe
def deal_page(request: HttpRequest, deal: str) -> HttpResponse:
    number, order = parse_deal_number(deal), chosen(request, "by", Order.TIME)
    context = _listing(
        request, specs.deal(Setup.from_deal(number), order), "deal-board", number, by=order
    )
    return render(request, "boards/deal.html", context | {"deal": number})


@require_safe
def season_page(request: HttpRequest, month: str | None = None) -> HttpResponse:
    first = chosen_month(month)
    context = _listing(request, specs.season(first), "season-board", f"{first:%Y-%m}")
    context |= months_around(first, _first_day()) | {"counted": seasons.days_counted(first)}
    return render(request, "boards/season.html", context)


@require_safe
def streaks_page(request: HttpRequest) -> HttpResponse:
    streak, span = chosen(request, "of", Streak.DAILY), chosen(request, "span", Span.CURRENT)
    context = _listing(request, specs.streaks(streak, span), "streak-board", of=streak, span=span)
    return render(request, "boards/streaks.html", context)


@require_safe
def ratings_page(request: HttpRequest) -> HttpResponse:
    context = _listing(request, specs.RATINGS, "rating-board")
    return render(request, "boards/ratings.html", context | {"settled": PROVISIONAL_RACES})


@require_safe
def archive_page(request: HttpRequest, month: str | None = None) -> HttpResponse:
    first = chosen_month(month)
    context = {"tab": "archive", "days": archive.dailies_of(first), "today": today()}
    return render(request, "boards/archive.html", context | months_around(first, _first_day()))


@require_safe
def practice_daily(request: HttpRequest, date: str) -> HttpResponse:
    if (daily := Daily.objects.filter(date=parse_day(date)).first()) is None:
        raise Refusal("not_found", f"There was no daily on {date}")
    if is_sealed(daily.setup, signed_in_player(request)):
        raise sealed()
    return redirect("practice", daily.deal)


def _first_day() -> date:
    return Daily.objects.order_by("date").values_list("date", flat=True).first() or today()


def _listing(
    request: HttpRequest,
    spec: LeaderboardSpec,
    route: str,
    *path: object,
    **choices: str,
) -> dict[str, Any]:
    """`route` is the name of the leaderboard's page, and of its route in the API."""
    viewer = signed_in_player(request)
    board = reading.leaderboard(spec, viewer)
    offset, find_me = (page_number(request) - 1) * PAGE_SIZE, "find_me" in request.GET
    total, offset, standings, mine = board.excerpt(viewer, PAGE_SIZE, offset, find_me=find_me)
    page = Paginator(range(total), PAGE_SIZE).get_page(offset // PAGE_SIZE + 1)
    if total and not standings:
        standings = board.page(PAGE_SIZE, offset := page.start_index() - 1)
    csv_query = choices | {"format": "csv", "offset": str(offset // ROWS_PER_FILE * ROWS_PER_FILE)}
    return {
        **{name: str(value) for name, value in choices.items()},
        "tab": route,
        "page": page,
        "rows": [(standing, percentile(standing.rank, total)) for standing in standings],
        "mine": mine,
        "not_listed": board.why_not_listed(viewer) if viewer and not mine else None,
        "my_percentile": mine and percentile(mine.rank, total),
        "mine_is_elsewhere": mine and mine not in standings,
        "accounts_only": not settings.FREECELL_RANK_GUESTS,
        "csv_url": f"{reverse(f'api:{route}', args=path)}?{urlencode(csv_query)}",
        "csv_is_partial": total > ROWS_PER_FILE,
    }
