"""The leaderboard pages."""

from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.visitors import signed_in_player
from games.daily.days import parse_day, today
from games.daily.models import Daily
from games.refusal import Malformed, excerpt
from games.rules import parse_deal_number
from games.visibility import is_sealed
from leaderboards.ranking.orders import Order
from leaderboards.standings.boards import Leaderboard, daily_board, practice_board, solo_board

PAGE_SIZE = 50


@require_safe
def of_today(request: HttpRequest) -> HttpResponse:
    return _of_day(request, today())


@require_safe
def of_day(request: HttpRequest, date: str) -> HttpResponse:
    return _of_day(request, parse_day(date))


@require_safe
def of_solo_games(request: HttpRequest) -> HttpResponse:
    return _render(request, "boards/solo.html", solo_board(_order(request)))


@require_safe
def of_deal(request: HttpRequest, deal: str) -> HttpResponse:
    number = parse_deal_number(deal)
    board = practice_board(number, _order(request), signed_in_player(request))
    return _render(request, "boards/deal.html", board, deal=number)


def _of_day(request: HttpRequest, day: date) -> HttpResponse:
    daily = Daily.objects.filter(date=day).first()
    days = Daily.objects.order_by("date").values_list("date", flat=True)
    return _render(
        request,
        "boards/day.html",
        daily_board(day, _order(request)),
        day=day,
        daily=daily,
        unsealed=daily and not is_sealed(daily.deal, signed_in_player(request)),
        earlier=days.filter(date__lt=day).last(),
        later=None if day == today() else days.filter(date__gt=day).first() or today(),
    )


def _order(request: HttpRequest) -> Order:
    by = request.GET.get("by", Order.TIME)
    try:
        return Order(by)
    except ValueError:
        raise Malformed(f"A board goes by time or by score, not by {excerpt(by)}") from None


def _render(request: HttpRequest, template: str, board: Leaderboard, **more: Any) -> HttpResponse:
    page = Paginator(range(board.total()), PAGE_SIZE).get_page(request.GET.get("page"))
    standings = board.page(PAGE_SIZE, (page.number - 1) * PAGE_SIZE)
    mine = board.standing_of(signed_in_player(request))
    context = {
        "order": board.order.value,
        "page": page,
        "standings": standings,
        "mine_elsewhere": mine if mine not in standings else None,
    }
    return render(request, template, context | more)
