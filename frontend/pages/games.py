"""Starting games, and the table. Only a POST starts one, so a link preview never does."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.visitors import player_or_new_guest, signed_in_player
from games import lobby
from games.coach.hints import KINDS_WITH_HINTS
from games.daily.models import Attempt
from games.rules import parse_deal_number
from games.store.reading import find_game
from leaderboards.moderation.rulings import strike_on

_ROBOT = re.compile(r"bot\b|crawl|spider|preview|externalhit", re.IGNORECASE)


@require_safe
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    """The page holds no card and no deal number; the socket brings what the viewer may see."""
    game, viewer = find_game(game_id), signed_in_player(request)
    is_player = viewer is not None and viewer.id == game.player_id
    context = {
        "game": game,
        "is_player": is_player,
        "has_hints": is_player and game.kind in KINDS_WITH_HINTS,
        "attempt": Attempt.objects.filter(game=game).select_related("daily").first(),
        "strike": strike_on(game),
    }
    return render(request, "game.html", context)


@require_POST
def start_solo(request: HttpRequest) -> HttpResponse:
    return redirect("game", lobby.start_solo(player_or_new_guest(request), autoplay=True).id)


@require_safe
def find_deal(request: HttpRequest) -> HttpResponse:
    return redirect("practice", parse_deal_number(request.GET.get("number", "")))


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest, deal: str) -> HttpResponse:
    """A GET gives a form that a person's browser sends by itself."""
    number = parse_deal_number(deal)
    if request.method == "POST":
        game = lobby.start_practice(player_or_new_guest(request), number, autoplay=True)
        return redirect("game", game.id)
    is_robot = _ROBOT.search(request.headers.get("User-Agent", ""))
    return render(request, "practice.html", {"deal": number, "start_at_once": not is_robot})
