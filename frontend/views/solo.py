"""Starting solo and practice games. Only a POST starts one, so a link preview never does."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.views import table
from games.daily.days import today
from games.modes import SOLO
from games.rules import Setup, parse_deal_number
from games.solo import starting
from games.store.models import Game
from games.store.reading import replay
from leaderboards.boards.player_results import streak_at_stake

_ROBOT = re.compile(r"bot\b|crawl|spider|preview|externalhit", re.IGNORECASE)


@require_http_methods(["GET", "HEAD", "POST"])
def solo(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        viewer = signed_in_player(request)
        return _offer_solo(request, starting.open_solo_game(viewer) if viewer else None)
    player = player_or_new_guest(request)
    open_game = starting.open_solo_game(player)
    # A second press, or an old tab, must not resign a game that its form did not warn of.
    if open_game and request.POST.get("resigns") != open_game.id:
        return table.dealt(request, open_game)
    return table.dealt(request, starting.start_solo(player, autoplay=table.wants_autoplay(request)))


def _offer_solo(request: HttpRequest, open_game: Game | None) -> HttpResponse:
    if open_game is None:
        return table.render_start_page(request, SOLO, "table/solo.html")
    # A hint has cost the streak already.
    hinted = replay(open_game).state.hinted
    at_stake = 0 if hinted else streak_at_stake(open_game.player, SOLO, today())
    # Resigning the open game leaves no streak for the new one to lose.
    context = {"open_game": open_game, "open_game_streak": at_stake, "streak": 0}
    return table.render_start_page(request, SOLO, "table/solo.html", **context)


@require_safe
def find_deal(request: HttpRequest) -> HttpResponse:
    return redirect("practice", parse_deal_number(request.GET.get("number", "")))


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest, deal: str) -> HttpResponse:
    """A GET gives a form that a person's browser sends by itself."""
    number = parse_deal_number(deal)
    if request.method == "POST":
        player, autoplay = player_or_new_guest(request), table.wants_autoplay(request)
        game = starting.start_practice(player, Setup.from_deal(number), autoplay=autoplay)
        return table.dealt(request, game)
    is_robot = _ROBOT.search(request.headers.get("User-Agent", ""))
    return render(request, "practice.html", {"deal": number, "start_at_once": not is_robot})
