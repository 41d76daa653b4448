"""The home page and today's challenge."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.visitors import player_or_new_guest, signed_in_player
from games.daily import attempts
from games.daily.days import todays_daily
from games.lobby import open_solo_game
from leaderboards.moderation.rulings import strike_on


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    viewer = signed_in_player(request)
    solo = open_solo_game(viewer) if viewer else None
    return render(request, "home.html", _today(request) | {"solo": solo})


@require_safe
def challenge(request: HttpRequest) -> HttpResponse:
    context = _today(request)
    if (attempt := context["attempt"]) and attempt.game:
        context["strike"] = strike_on(attempt.game)
    return render(request, "daily.html", context)


@require_POST
def start_attempt(request: HttpRequest) -> HttpResponse:
    game, _ = attempts.start_attempt(player_or_new_guest(request), autoplay=True)
    return redirect("game", game.id)


def _today(request: HttpRequest) -> dict[str, Any]:
    viewer, daily = signed_in_player(request), todays_daily()
    return {
        "daily": daily,
        "turnout": attempts.turnout(daily.date),
        "attempt": attempts.attempt_of(viewer, daily.date),
        "earlier_game": attempts.attempt_left_running(viewer, before=daily.date),
    }
