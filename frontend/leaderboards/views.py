"""The leaderboard pages."""

from datetime import date
from functools import lru_cache, partial
from typing import Any

from django.contrib.messages import get_messages
from django.core.cache import cache
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from frontend.auth.sessions import required_player, signed_in_player
from frontend.leaderboards.choices import Chosen, choose_leaderboard
from frontend.leaderboards.standings import CACHE_TIMEOUT_S, cache_key, standings_context
from frontend.pages import charts
from frontend.pages.months import month_or_current, months_around
from games.clubs.membership import clubs_of
from games.daily.days import parse_day, today
from games.daily.models import Daily
from games.infra.plain_sql import by_id, day_before
from games.play.ranked_deals import ranked_variants
from games.rules import Setup
from games.seals import is_sealed
from games.solo.starting import daily_to_practise
from games.solver import Difficulty
from leaderboards.boards import archive, specs
from leaderboards.boards.models import Entry
from leaderboards.boards.plain_sql import version_of
from leaderboards.boards.reading import LeaderboardRow
from leaderboards.deals import measuring
from leaderboards.deals.records import record_of
from leaderboards.moderation.effects import voiding_of
from leaderboards.scoring import monthly
from leaderboards.scoring.orders import Order
from leaderboards.scoring.skills import PROVISIONAL_RACES

_AUDIENCE = "club", "bots", "following"


@require_safe
def daily_page(request: HttpRequest, date: str | None = None) -> HttpResponse:
    chosen = _choose(request)
    day = _first_day_of(chosen)
    by_moves = chosen.choices["by"] is Order.MOVES
    daily = by_id(Daily, day) if by_moves or not _is_refresh(request) else None
    par = daily.par if daily and by_moves else None
    context = standings_context(request, chosen, "daily-leaderboard", day, par=par)
    context["voiding"] = voiding_of(day) if chosen.leaderboard.hidden else None
    if spread := context["spread"]:
        context["chart"] = _chart(spread, context.get("mine"))
    if not _is_refresh(request):
        viewer, mine = signed_in_player(request), context.get("mine")
        has_won = mine is not None and mine.result.won
        context |= {
            "day": day,
            "daily": daily,
            "unsealed": daily and (has_won or not is_sealed(daily.setup, viewer)),
            "has_archive": daily and daily.deadline <= timezone.now(),
            "archive_query": f"?by={chosen.choices['by']}"
            + "&bots=true" * chosen.leaderboard.spec.bots,
            "earlier": day_before(day),
            "later": None if day == today() else _days().filter(date__gt=day).first() or today(),
        }
    shown = "unsealed", "has_archive", "earlier", "later", "voiding"
    facts = daily and daily.par, *map(context.get, shown)
    return _render(request, "leaderboards/day.html", chosen, context, facts)


@require_safe
def solo_page(request: HttpRequest) -> HttpResponse:
    chosen = _choose(request)
    context = standings_context(request, chosen, "solo-leaderboard")
    context |= {"variants": ranked_variants(), "difficulties": list(Difficulty)}
    context["solo_url"] = _solo_url(chosen)
    return _render(request, "leaderboards/solo.html", chosen, context)


@require_safe
def deal_page(request: HttpRequest, deal: str) -> HttpResponse:
    chosen = _choose(request)
    spec = chosen.leaderboard.spec
    assert spec.deal is not None
    setup, viewer = Setup.from_deal(spec.deal, spec.variant), signed_in_player(request)
    # A sealed deal looks like one that nobody has played or measured.
    is_open = measuring.is_open_to(setup, viewer)
    facts = measuring.stored_facts(setup) if is_open else None
    par = facts.par if facts and spec.order is Order.MOVES else None
    context = standings_context(request, chosen, "deal-leaderboard", spec.deal, par=par)
    if is_open and not _is_refresh(request):
        context |= {"facts": facts, "record": record_of(setup, viewer)}
    context |= {"deal": spec.deal, "variants": dict.fromkeys([*ranked_variants(), spec.variant])}
    return _render(request, "leaderboards/deal.html", chosen, context, facts=None)


@require_safe
def month_page(request: HttpRequest, month: str | None = None) -> HttpResponse:
    chosen = _choose(request)
    first = _first_day_of(chosen)
    context = standings_context(request, chosen, "month-leaderboard", f"{first:%Y-%m}")
    if not _is_refresh(request):
        context |= months_around(first, _first_daily()) | {"counted": monthly.days_counted(first)}
    return _render(request, "leaderboards/month.html", chosen, context)


@require_safe
def streaks_page(request: HttpRequest) -> HttpResponse:
    chosen = _choose(request)
    context = standings_context(request, chosen, "streak-leaderboard")
    if chosen.choices["of"] is not specs.Streak.DAILY:
        context |= {"variants": ranked_variants(), "solo_url": _solo_url(chosen)}
    return _render(request, "leaderboards/streaks.html", chosen, context)


@require_safe
def ratings_page(request: HttpRequest) -> HttpResponse:
    chosen = _choose(request)
    context = standings_context(request, chosen, "rating-leaderboard")
    context["provisional_races"] = PROVISIONAL_RACES
    return _render(request, "leaderboards/ratings.html", chosen, context)


@require_safe
def archive_page(request: HttpRequest, month: str | None = None) -> HttpResponse:
    first = month_or_current(month)
    context = {
        "tab": "archive",
        "in_use": _in_use(bots=False),
        "version": version_of(specs.daily(today(), Order.TIME).key),
        "days": archive.dailies_of(first),
        "today": today(),
    }
    return render(
        request, "leaderboards/archive.html", context | months_around(first, _first_daily())
    )


@require_safe
def practice_daily(request: HttpRequest, date: str) -> HttpResponse:
    daily = daily_to_practise(parse_day(date), signed_in_player(request))
    return redirect("practice", daily.deal)


def _choose(request: HttpRequest) -> Chosen:
    assert request.resolver_match is not None
    # So that a visitor who was sent such a link is offered a way to sign in.
    player_of = required_player if request.GET.get("following") == "true" else signed_in_player
    return choose_leaderboard(request.resolver_match, request.GET, player_of(request))


def _is_refresh(request: HttpRequest) -> bool:
    """An open page fetches its URL again with this header, and needs only its standings."""
    return "HTTP_X_REFRESH" in request.META


def _render(
    request: HttpRequest,
    template: str,
    chosen: Chosen,
    context: dict[str, Any],
    facts: tuple[object, ...] | None = (),
) -> HttpResponse:
    """Visitors share whole pages.

    `facts` has what can change the page besides its leaderboard. With None, it is not shared.
    """
    if _is_refresh(request):
        return render(request, "leaderboards/standings.html", context)
    if facts is None or not _is_the_same_for_all_visitors(request, chosen):
        return HttpResponse(_whole_page(request, template, chosen, context))
    key = cache_key(chosen, context["version"], request.build_absolute_uri(), today(), *facts)
    page = partial(_whole_page, request, template, chosen, context)
    return HttpResponse(cache.get_or_set(key, page, CACHE_TIMEOUT_S))


def _is_the_same_for_all_visitors(request: HttpRequest, chosen: Chosen) -> bool:
    is_personal = signed_in_player(request) or get_messages(request) or chosen.leaderboard.club
    return not is_personal and request.GET.keys() == chosen.query.keys()


def _whole_page(
    request: HttpRequest, template: str, chosen: Chosen, context: dict[str, Any]
) -> str:
    viewer, club = signed_in_player(request), chosen.leaderboard.club
    audience = {name: value for name, value in chosen.query.items() if name in _AUDIENCE}
    own_clubs = clubs_of(viewer)
    context |= {
        "club": club,
        "clubs": dict.fromkeys([*own_clubs, *([club] if club else [])]),
        "bots": chosen.leaderboard.spec.bots,
        "in_use": _in_use(bots=chosen.leaderboard.spec.bots),
        "query": chosen.query,
        # It is kept on the way to another leaderboard.
        "audience": urlencode(audience),
    }
    return render_to_string(template, context, request)


def _in_use(*, bots: bool) -> dict[str, bool]:
    """A kind of leaderboard gets its tab once somebody is on it."""
    return cache.get_or_set(f"in-use:{bots}", partial(_read_in_use, bots), CACHE_TIMEOUT_S) or {}


def _read_in_use(bots: bool) -> dict[str, bool]:
    def has_rows(*wanted: specs.LeaderboardSpec) -> bool:
        keys = [spec.for_bots(bots).key for spec in wanted]
        return Entry.objects.filter(leaderboard__in=keys).exists()

    daily, *others = (specs.streaks(streak, specs.Span.LONGEST) for streak in specs.Streak)
    # Whoever has won a daily, in whichever month, has a longest streak.
    months = has_rows(daily)
    streaks = months or has_rows(*others)
    return {"months": months, "streaks": streaks, "ratings": has_rows(specs.RATINGS)}


def _solo_url(chosen: Chosen) -> str:
    """Starts a game that counts on this leaderboard, whatever the player chose last time."""
    spec = chosen.leaderboard.spec
    choices = {"variant": spec.variant.key, "difficulty": spec.difficulty}
    choices["strict"] = "on" if spec.strict else None
    return f"{reverse('solo')}?{urlencode({name: one for name, one in choices.items() if one})}"


def _chart(spread: dict[str, Any], mine: LeaderboardRow | None) -> str:
    bin_ms = spread["bin_ms"]
    own_ms = mine.result.time_ms // bin_ms * bin_ms if mine and mine.result.won else None
    return _render_chart(bin_ms, tuple(spread["counts"]), own_ms, translation.get_language())


@lru_cache(maxsize=64)
def _render_chart(bin_ms: int, counts: tuple[int, ...], own_ms: int | None, language: str) -> str:
    with translation.override(language):
        context = {
            "chart": charts.spread_chart(bin_ms, counts, own_ms),
            "label": translation.gettext("Number of wins by finishing time"),
            "bars_are": translation.gettext("Number of wins"),
            "marked_is": own_ms is not None and translation.gettext("Includes your win"),
        }
        return render_to_string("parts/chart.html", context)


def _first_day_of(chosen: Chosen) -> date:
    assert chosen.leaderboard.spec.period is not None
    return chosen.leaderboard.spec.period.first


def _first_daily() -> date:
    return _days().first() or today()


def _days() -> QuerySet[Daily, date]:
    return Daily.objects.order_by("date").values_list("date", flat=True)
