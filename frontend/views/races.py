"""Races: the way in, and a room's page with its buttons."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.errors import wants_json
from frontend.views import table
from games.daily import attempts
from games.races import matching, rooms
from games.races.models import DEFAULT_LIMIT_S
from games.races.starting import current_race_state
from games.races.state import Phase
from games.refusal import Malformed, Refusal, excerpt
from games.solo import starting
from leaderboards.boards.ghosts import deal_with_ghosts

LIMITS_OFFERED_MIN = (3, 5, 10, 20, 30, 60)


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        played = attempts.overview(signed_in_player(request)).attempt is not None
        return render(request, "races/index.html", {"limits": LIMITS_OFFERED_MIN, "played": played})
    minutes = request.POST.get("minutes", str(DEFAULT_LIMIT_S // 60))
    if minutes not in map(str, LIMITS_OFFERED_MIN):
        raise Malformed(f"A time limit of {excerpt(minutes)} minutes is not on offer")
    race = rooms.make_room(
        player_or_new_guest(request),
        daily="daily" in request.POST,
        limit_s=60 * int(minutes),
        autoplay=table.wants_autoplay(request),
    )
    return redirect("race", race.id)


@require_POST
def race_now(request: HttpRequest) -> HttpResponse:
    player = player_or_new_guest(request)
    return redirect("race", matching.race_now(player, autoplay=table.wants_autoplay(request)))


@require_safe
def room(request: HttpRequest, race_id: str) -> HttpResponse:
    race_state, viewer = current_race_state(race_id), signed_in_player(request)
    race, seat = race_state.race, race_state.racer_for(viewer)
    if seat and seat.playing and race_state.phase is Phase.RUNNING:
        return redirect("game", seat.game_id)
    in_lobby = race_state.phase is Phase.LOBBY
    return table.render_start_page(
        request,
        race.mode,
        "races/room.html",
        race=race,
        minutes=f"{race.limit_s / 60:.2g}",
        played=race.daily and attempts.overview(viewer).attempt is not None,
        has_ghosts=race.public and in_lobby and deal_with_ghosts(viewer) is not None,
    )


@require_POST
def act(request: HttpRequest, race_id: str) -> HttpResponse:
    """A press of one of the room's buttons."""
    current_race_state(race_id)
    player, autoplay = player_or_new_guest(request), table.wants_autoplay(request)
    match request.POST.get("action"):
        case "join" | "wait" as action:
            rooms.join_if_possible(race_id, player, ready=action == "join", autoplay=autoplay)
        case "leave":
            rooms.leave(race_id, player)
        case "start" | "host" as action:
            rooms.start(race_id, player, ready=action == "start")
        case "rematch":
            race_id = rooms.rematch(race_id, player)
        case "ghosts":
            if (setup := deal_with_ghosts(player)) is None:
                raise Refusal("not_found", "No win has been recorded yet, so there is no ghost")
            rooms.leave(race_id, player)
            return table.dealt(request, starting.start_practice(player, setup, autoplay=autoplay))
        case other:
            raise Malformed(f"A room has no button {excerpt(other)}")
    return JsonResponse({"race": race_id}) if wants_json(request) else redirect("race", race_id)
