"""The page that offers races, and a race room with its buttons."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.errors import wants_json
from frontend.http.handler import client_ip
from frontend.views import forms, table
from games.daily import attempts
from games.players.rate_limits import count_start
from games.races import matching, rooms
from games.races.starting import current_race
from leaderboards.boards.ghosts import deal_with_ghosts, start_ghost_race


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {
            "limits": forms.TIME_LIMITS_MIN,
            "default_limit": forms.DEFAULT_TIME_LIMIT_MIN,
            "played": attempts.overview(signed_in_player(request)).attempt is not None,
        }
        return render(request, "races/index.html", context)
    fields = forms.NewRoomForm(request.POST).cleaned_or_refused()
    race = rooms.make_room(
        player_or_new_guest(request),
        daily=fields["daily"],
        limit_s=60 * fields["minutes"],
        autoplay=fields["autoplay"],
    )
    return _go_to_room(request, race.id)


@require_POST
def race_now(request: HttpRequest) -> HttpResponse:
    autoplay = forms.StartForm(request.POST).cleaned_or_refused()["autoplay"]
    return redirect("race", matching.race_now(player_or_new_guest(request), autoplay=autoplay))


@require_safe
def room(request: HttpRequest, race_id: str) -> HttpResponse:
    # The page gets the racers from its socket, so it need not read them all.
    race, viewer = current_race(race_id), signed_in_player(request)
    if viewer and (game_id := rooms.game_to_play(race, viewer)):
        return redirect("game", game_id)
    in_lobby = race.starts_at is None
    return table.render_start_page(
        request,
        race.mode,
        "races/room.html",
        race=race,
        minutes=race.limit_s / 60,
        played=race.daily and attempts.overview(viewer).attempt is not None,
        has_ghosts=race.public and in_lobby and deal_with_ghosts(viewer) is not None,
    )


@require_POST
def room_action(request: HttpRequest, race_id: str) -> HttpResponse:
    """Handle one of the room's buttons."""
    # Refuses an unknown race before a guest is created.
    current_race(race_id)
    player = player_or_new_guest(request)
    fields = forms.RoomActionForm(request.POST).cleaned_or_refused()
    autoplay = fields["autoplay"]
    match fields["action"]:
        case "join" | "wait" as action:
            rooms.join_if_possible(race_id, player, ready=action == "join", autoplay=autoplay)
        case "leave":
            rooms.leave(race_id, player)
        case "start" | "host" as action:
            rooms.start(race_id, player, ready=action == "start")
        case "rematch":
            race_id = rooms.rematch(race_id, player)
        case "ghosts":
            count_start(player.id, client_ip(request))
            game = start_ghost_race(race_id, player, autoplay=autoplay)
            return table.started_response(request, game)
    return _go_to_room(request, race_id)


def _go_to_room(request: HttpRequest, race_id: str) -> HttpResponse:
    return JsonResponse({"race": race_id}) if wants_json(request) else redirect("race", race_id)
