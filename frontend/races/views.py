"""The page that offers races, and a race room with its buttons."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.errors import mark_refused, wants_json
from frontend.http.handler import client_ip
from frontend.pages.forms import StartForm
from frontend.races import forms as race_forms
from frontend.races.forms import NewRoomForm
from frontend.table.views import render_start_page, started_response
from games.clubs.membership import clubs_of
from games.competitions.access import can_organise, is_referee
from games.competitions.entry import require_admitted
from games.daily import attempts
from games.play.ranked_deals import require_ranked
from games.players.models import Player
from games.players.rate_limits import count_room, count_start
from games.races import matching, rooms
from games.races.access import find_race, listed_races
from games.races.computer_rivals import start_computer_race
from games.races.models import MAX_RACERS, Race
from games.races.starting import brought_up_to_date, state_of
from games.races.state import Phase
from games.refusal import refusal_from
from games.rules import Variant
from leaderboards.boards.ghosts import deal_with_ghosts, start_ghost_race

_MAX_LISTED = 50


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    """A POST makes a room."""
    viewer = signed_in_player(request)
    form = NewRoomForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.catching_refusals():
            return _go_to_room(request, _make_room(request, form).id)
    # A club's page links here to make a room for that club.
    club_id = request.GET.get("club")
    blank = NewRoomForm(initial={"club": club_id, "listed": bool(club_id)})
    is_daily = "daily" in request.POST
    context = {
        "room_form": form if form.is_bound and not is_daily else blank,
        "daily_form": form if is_daily else blank,
        "limits": race_forms.TIME_LIMITS_MIN,
        "default_limit": race_forms.DEFAULT_TIME_LIMIT_MIN,
        "clubs": clubs_of(viewer).filter(closed=False),
        "races": listed_races(viewer)[:_MAX_LISTED],
        "played": viewer is not None and attempts.has_seen_todays_deal(viewer),
    }
    response = render(request, "races/index.html", context)
    return mark_refused(response, form.refusal) if form.is_bound else response


@require_POST
def race_now(request: HttpRequest) -> HttpResponse:
    autoplay = StartForm(request.POST).cleaned_or_refused()["autoplay"]
    return redirect("race", matching.race_now(player_or_new_guest(request), autoplay=autoplay))


@require_POST
def computer_race(request: HttpRequest) -> HttpResponse:
    fields = race_forms.ComputerRaceForm(request.POST).cleaned_or_refused()
    return _race_the_computer(request, fields["variant"], autoplay=fields["autoplay"])


@require_safe
def room(request: HttpRequest, race_id: str) -> HttpResponse:
    viewer = signed_in_player(request)
    # The page gets the racers from its socket, so it need not read them all.
    race = brought_up_to_date(find_race(race_id, viewer))
    if viewer and (game_id := rooms.game_to_play(race, viewer)):
        return redirect("game", game_id)
    in_lobby, barred = race.starts_at is None, refusal_from(require_admitted, race, viewer)
    return render_start_page(
        request,
        race.mode,
        "races/room.html",
        within=Race,
        race=race,
        variant=race.card_rules,
        played=race.daily and viewer is not None and rooms.attempts_made(race, [viewer]) > 0,
        only_hosts=viewer is not None and race.is_only_hosted_by(viewer),
        organises=can_organise(race, viewer),
        is_referee=race.dealt and is_referee(race, viewer),
        barred=barred and barred.worded(translation),
        max_racers=MAX_RACERS,
        has_ghosts=race.public and in_lobby and deal_with_ghosts(viewer) is not None,
    )


@require_POST
def room_action(request: HttpRequest, race_id: str) -> HttpResponse:
    """Handle one of the room's buttons."""
    # Refuses an unknown race before a guest is created.
    race = brought_up_to_date(find_race(race_id, signed_in_player(request)))
    player = player_or_new_guest(request)
    fields = race_forms.RoomActionForm(request.POST).cleaned_or_refused()
    autoplay = fields["autoplay"]
    match fields["action"]:
        case "join" | "wait" as action:
            rooms.join_if_possible(race_id, player, ready=action == "join", autoplay=autoplay)
        case "leave":
            rooms.leave(race_id, player)
        case "start" | "host" as action:
            rooms.start(race_id, player, ready=action == "start")
        case "play" | "watch" as action:
            rooms.set_host_plays(race_id, player, plays=action == "play", autoplay=autoplay)
        case "remove":
            rooms.remove_racer(race_id, player, fields["player"])
        case "rematch":
            race_id = rooms.rematch(race_id, player)
        case "again":
            race_id = _race_again(race, player, autoplay=autoplay)
        case "ghosts":
            count_start(player.id, client_ip(request))
            game = start_ghost_race(race_id, player, autoplay=autoplay)
            return started_response(request, game)
        case "computer":
            # Or the next player to come would be matched with someone who has gone.
            if race.public:
                rooms.leave(race_id, player)
            return _race_the_computer(request, race.card_rules, autoplay=autoplay)
    return _go_to_room(request, race_id)


def _race_the_computer(request: HttpRequest, variant: Variant, *, autoplay: bool) -> HttpResponse:
    # First, so that a mistake creates no guest.
    require_ranked(variant)
    player, address = player_or_new_guest(request), client_ip(request)
    count_start(player.id, address)
    game = start_computer_race(player, variant, autoplay=autoplay, address=address)
    return started_response(request, game)


def _make_room(request: HttpRequest, form: NewRoomForm) -> Race:
    # First, so that a mistake in the form creates no guest.
    options = form.options(signed_in_player(request))
    host = player_or_new_guest(request)
    count_room(host.id, client_ip(request))
    autoplay = form.cleaned_data["autoplay"]
    return rooms.make_room(host, options, autoplay=autoplay)


def _race_again(race: Race, player: Player, *, autoplay: bool) -> str:
    """The room to go to. A rematch has to wait, in this room, for those who are still playing."""
    if race.public or race.by_site:
        return matching.race_now(player, autoplay=autoplay)
    if state_of(race).phase is not Phase.FINISHED:
        return race.id
    return rooms.rematch(race.id, player)


def _go_to_room(request: HttpRequest, race_id: str) -> HttpResponse:
    return JsonResponse({"race": race_id}) if wants_json(request) else redirect("race", race_id)
