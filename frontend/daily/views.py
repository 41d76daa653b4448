"""Today's daily."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.errors import wants_json
from frontend.pages.forms import StartForm
from frontend.table import initial_state
from frontend.table import schemas as game_schemas
from frontend.table.presenting import presentation_of
from frontend.table.views import render_start_page, started_response
from games import log
from games.access import VisibleGame
from games.daily import attempts
from games.daily.days import today
from games.log import Status
from games.modes import DAILY
from games.players.models import Player
from games.seals import sealed_until
from leaderboards.boards import specs
from leaderboards.boards.ghosts import daily_ghosts
from leaderboards.boards.reading import Leaderboard
from leaderboards.moderation.effects import held_among, ruling_against, voiding_of
from leaderboards.profiles.week import week_ending
from leaderboards.scoring.orders import Order

_NEWCOMER_FOR = timedelta(days=1)


@require_safe
def today_page(request: HttpRequest) -> HttpResponse:
    context = today_for(viewer := signed_in_player(request))
    game = context["attempt"] and context["attempt"].game
    ruling = ruling_against(game) if game else context["voiding"]
    rulings = {"ruling": ruling, "held": game and held_among([game.id])}
    is_spent = context["attempt"] and (game is None or game.snapshot.ended)
    until = sealed_until(context["daily"].setup, viewer) if is_spent else None
    return render(request, "daily/daily.html", context | rulings | {"sealed_until": until})


def today_for(viewer: Player | None) -> dict[str, Any]:
    """The daily, the viewer's attempt and rank, and their week. The home page shows them too."""
    overview = attempts.overview(viewer)
    day, game = overview.daily.date, overview.attempt.game if overview.attempt else None
    context = overview._asdict() | {"week": week_ending(day, viewer), "voiding": voiding_of(day)}
    if game and game.snapshot.status == Status.WON and not context["voiding"]:
        spec = specs.daily(day, Order.TIME).for_bots(game.player.is_bot)
        ranking = Leaderboard(spec, hidden=False)
        if place := ranking.place_of(viewer):
            context |= {"rank": place.row.rank, "ranked": ranking.total(place)}
    return context


@require_http_methods(["GET", "HEAD", "POST"])
def attempt(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        autoplay = StartForm(request.POST).cleaned_or_refused()["autoplay"]
        return _start(request, player_or_new_guest(request), autoplay=autoplay)
    viewer = signed_in_player(request)
    daily, has_attempt = attempts.daily_for(viewer)
    if not has_attempt:
        is_newcomer = viewer is None or timezone.now() - viewer.date_joined < _NEWCOMER_FOR
        return render_start_page(
            request, DAILY, "daily/start.html", daily=daily, is_newcomer=is_newcomer
        )
    game_id = daily.attempts.get(player=viewer).game_id
    return redirect("game", game_id) if game_id else redirect("daily")


def _start(request: HttpRequest, player: Player, *, autoplay: bool) -> HttpResponse:
    """A new game's answer has its ghosts too. They are read first, before the clock starts."""
    ghosts = daily_ghosts(day := today())
    game, is_new = attempts.start_attempt(player, autoplay=autoplay)
    if not (is_new and wants_json(request) and attempts.day_of(game) == day):
        return started_response(request, game)
    visible, first = VisibleGame.own(game), log.start(game.id, game.setup, autoplay=autoplay)
    started = initial_state.at_start(visible, first, presentation_of(visible).title(visible))
    return JsonResponse(started | {"ghosts": list(map(game_schemas.ghost, ghosts))})
