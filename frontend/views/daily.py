"""The home page and today's challenge."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.errors import wants_json
from frontend.schemas import initial_state
from frontend.views import table
from frontend.views.forms import StartForm
from games.daily import attempts
from games.modes import DAILY
from games.solo.starting import open_solo_game
from leaderboards.moderation.effects import held_among, ruling_against, voiding_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    viewer = signed_in_player(request)
    solo = open_solo_game(viewer) if viewer else None
    today = attempts.overview(viewer)
    context = {"solo": solo, "ruling": voiding_of(today.daily.date)}
    return render(request, "home.html", today._asdict() | context)


@require_safe
def challenge(request: HttpRequest) -> HttpResponse:
    today = attempts.overview(signed_in_player(request))
    game = today.attempt.game if today.attempt else None
    ruling = ruling_against(game) if game else voiding_of(today.daily.date)
    rulings = {"ruling": ruling, "held": game and held_among([game.id])}
    return render(request, "daily.html", today._asdict() | rulings)


@require_http_methods(["GET", "HEAD", "POST"])
def attempt(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        autoplay = StartForm(request.POST).cleaned_or_refused()["autoplay"]
        game, is_new = attempts.start_attempt(player_or_new_guest(request), autoplay=autoplay)
        if is_new and wants_json(request):
            return JsonResponse(initial_state.of_new_game(game, autoplay=autoplay))
        return table.started_response(request, game)
    viewer = signed_in_player(request)
    daily, has_attempt = attempts.daily_for(viewer)
    if not has_attempt:
        return table.render_start_page(request, DAILY, "table/daily.html", daily=daily)
    game_id = daily.attempts.get(player=viewer).game_id
    return redirect("game", game_id) if game_id else redirect("daily")
