"""A shared win's page: its deal, face down. Only a POST starts a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.handler import client_ip
from frontend.pages.forms import StartForm
from frontend.table.views import render_start_page, started_response
from games.daily.days import today
from games.daily.seal import daily_under_seal
from games.modes import PRACTICE
from games.players.rate_limits import count_start
from games.refusal import refusal_from
from games.seals import sealed_until
from games.shared_wins.chasing import find_win, start_chase
from games.solo.starting import require_open_to_practice
from games.store.summaries import verified_log
from leaderboards.boards.ghosts import why_no_ghost


@require_http_methods(["GET", "HEAD", "POST"])
def beat(request: HttpRequest, game_id: str) -> HttpResponse:
    win = find_win(game_id, viewer := signed_in_player(request)).game
    if request.method == "POST":
        autoplay = StartForm(request.POST).cleaned_or_refused()["autoplay"]
        player = player_or_new_guest(request)
        count_start(player.id, client_ip(request))
        return started_response(request, start_chase(player, win, autoplay=autoplay))
    context = {"win": win, "state": verified_log(win).state, "why_no_ghost": why_no_ghost(win)}
    if refusal_from(require_open_to_practice, win.setup, viewer):
        daily = daily_under_seal(win.setup)
        context |= {
            "opens_at": sealed_until(win.setup, viewer),
            "is_todays_daily": daily is not None and daily.date == today(),
        }
        # It is no error, because a chat program shows no preview of one.
        return render(request, "shared_wins/sealed.html", context)
    variant = win.setup.variant
    return render_start_page(
        request, PRACTICE, "shared_wins/start.html", None, variant=variant, **context
    )
