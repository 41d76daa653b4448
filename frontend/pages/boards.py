"""The leaderboard pages."""

from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from frontend import charts
from frontend.pages.choices import chosen, chosen_month, months_around, page_number
from frontend.spreadsheets import ROWS_A_FILE
from frontend.visitors import signed_in_player
from games.daily.days import end_of, parse_day, today
from games.daily.models import Daily
from games.players.models import Player
from games.refusal import Refusal
from games.rules import parse_deal_number
from games.store.models import Kind
from games.visibility import is_sealed, sealed
from leaderboards.moderation.effects import voiding_of, why_not_counted
from leaderboards.ranking import seasons
from leaderboards.ranking.orders import Order
from leaderboards.ranking.percentiles import percentile
from leaderboards.ranking.skills import PROVISIONAL_RACES
from leaderboards.standings import archive, boards
from leaderboards.standings.models import Tally
from leaderboards.standings.names import Period, Span, Streak

PAGE_SIZE = 50


@require_safe
def of_day(request: HttpRequest, date: str | None = None) -> HttpResponse:
    day, order = parse_day(date) if date else today(), chosen(request, "by", Order.TIME)
    daily, voiding = Daily.objects.filter(date=day).first(), voiding_of(day)
    days = Daily.objects.order_by("date").values_list("date", flat=True)
    board = boards.daily_board(day, order)
    context = _listing(request, board, Q(day=day), "daily-board", day, by=order)
    context |= {
        "day": day,
        "daily": daily,
        "voiding": voiding,
        "unsealed": daily and not is_sealed(daily.deal, signed_in_player(request)),
        "earlier": days.filter(date__lt=day).last(),
        "later": None if day == today() else days.filter(date__gt=day).first() or today(),
    }
    if not voiding and (tally := Tally.objects.filter(day=day, winners__gt=0).first()):
        mine, spread = context["mine"], tally.spread
        own_ms = mine.result.time_ms if mine and mine.result.won else None
        context["tally"] = tally
        context["chart"] = charts.spread_chart(spread["bin_ms"], spread["counts"], own_ms)
    return render(request, "boards/day.html", context)


@require_safe
def of_solo_games(request: HttpRequest) -> HttpResponse:
    order, period = chosen(request, "by", Order.TIME), chosen(request, "period", Period.ALL)
    board = boards.solo_board(order, period)
    games = Q(kind=Kind.SOLO)
    if span := period.around(today()):
        games &= Q(finished_at__gte=end_of(span[0] - timedelta(days=1)))
    context = _listing(request, board, games, "solo-board", by=order, period=period)
    return render(request, "boards/solo.html", context)


@require_safe
def of_deal(request: HttpRequest, deal: str) -> HttpResponse:
    number, order = parse_deal_number(deal), chosen(request, "by", Order.TIME)
    board = boards.practice_board(number, order, signed_in_player(request))
    games = Q(kind=Kind.PRACTICE, deal=number)
    context = _listing(request, board, games, "deal-board", number, by=order)
    return render(request, "boards/deal.html", context | {"deal": number})


@require_safe
def of_season(request: HttpRequest, month: str | None = None) -> HttpResponse:
    first = chosen_month(month)
    games = Q(day__year=first.year, day__month=first.month)
    context = _listing(request, boards.season_board(first), games, "season-board", f"{first:%Y-%m}")
    context |= months_around(first, _first_day()) | {"counted": seasons.days_counted(first)}
    return render(request, "boards/season.html", context)


@require_safe
def of_streaks(request: HttpRequest) -> HttpResponse:
    streak, span = chosen(request, "of", Streak.DAILY), chosen(request, "span", Span.CURRENT)
    board = boards.streak_board(streak, span)
    context = _listing(request, board, Q(kind=streak), "streak-board", of=streak, span=span)
    return render(request, "boards/streaks.html", context)


@require_safe
def of_ratings(request: HttpRequest) -> HttpResponse:
    games = Q(game__finish__result__race__public=True)
    context = _listing(request, boards.rating_board(), games, "rating-board")
    return render(request, "boards/ratings.html", context | {"settled": PROVISIONAL_RACES})


@require_safe
def of_month(request: HttpRequest, month: str | None = None) -> HttpResponse:
    first = chosen_month(month)
    context = {"tab": "archive", "days": archive.dailies_of(first), "today": today()}
    return render(request, "boards/archive.html", context | months_around(first, _first_day()))


@require_safe
def practise_day(request: HttpRequest, date: str) -> HttpResponse:
    if (daily := Daily.objects.filter(date=parse_day(date)).first()) is None:
        raise Refusal("not_found", f"There was no daily on {date}")
    if is_sealed(daily.deal, signed_in_player(request)):
        raise sealed()
    return redirect("practice", daily.deal)


def _first_day() -> date:
    return Daily.objects.order_by("date").values_list("date", flat=True).first() or today()


def _why_not_listed(viewer: Player | None, games: Q) -> str | None:
    """What moderation did to the latest of the viewer's games that it keeps off a leaderboard."""
    if viewer is None:
        return None
    results = viewer.results.filter(games).annotate(why=why_not_counted())
    moderated = results.filter(why__in=["removed", "voided", "held"]).order_by("finished_at")
    return moderated.values_list("why", flat=True).last()


def _listing(
    request: HttpRequest,
    board: boards.Leaderboard,
    games: Q,
    route: str,
    *path: object,
    **choices: str,
) -> dict[str, Any]:
    """`games` selects the results that the leaderboard is made of.

    `route` is the name of its page, and of the same leaderboard in the API.
    """
    offset, find_me = (page_number(request) - 1) * PAGE_SIZE, "find_me" in request.GET
    total, offset, standings, mine = board.excerpt(
        signed_in_player(request), PAGE_SIZE, offset, find_me=find_me
    )
    page = Paginator(range(total), PAGE_SIZE).get_page(offset // PAGE_SIZE + 1)
    if total and not standings:
        standings = board.page(PAGE_SIZE, offset := page.start_index() - 1)
    csv_query = choices | {"format": "csv", "offset": str(offset // ROWS_A_FILE * ROWS_A_FILE)}
    return {
        **{name: str(value) for name, value in choices.items()},
        "tab": route,
        "page": page,
        "rows": [(standing, percentile(standing.rank, total)) for standing in standings],
        "mine": mine,
        "not_listed": None if mine else _why_not_listed(signed_in_player(request), games),
        "my_percentile": mine and percentile(mine.rank, total),
        "mine_is_elsewhere": mine and mine not in standings,
        "accounts_only": not settings.FREECELL_RANK_GUESTS,
        "csv_url": f"{reverse(f'api:{route}', args=path)}?{urlencode(csv_query)}",
        "csv_is_partial": total > ROWS_A_FILE,
    }
