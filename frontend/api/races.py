from django.http import HttpRequest
from ninja import Router, Status
from pydantic import Field
from typing_extensions import TypedDict

from frontend.api.conventions import TOKEN_IS_OPTIONAL, Body, Token, caller, errors, viewer_of
from frontend.schemas import game_schemas, race_schemas
from frontend.schemas.race_schemas import Race
from games.races import matching, presence, rooms
from games.races.models import DEFAULT_LIMIT_S, LIMITS_S
from games.races.starting import current_race_state
from games.races.state import Phase
from games.refusal import Refusal
from leaderboards.results.race_results import finishes_of

router = Router(tags=["Races"])

_ACTION = {200: Race, **errors(401, 403, 404, 409)}


class NoFields(Body):
    """An empty body. It is declared so that any field in it is refused."""


class Entrance(Body):
    autoplay: bool = True


class NewRace(Entrance):
    daily: bool = False
    time_limit_s: int = Field(default=DEFAULT_LIMIT_S, ge=LIMITS_S[0], le=LIMITS_S[-1])


class Joining(Entrance):
    ready: bool = True


class Starting(Body):
    ready: bool = True


class RacePace(TypedDict):
    """`pace` is pairs of a time in ms and the cards home from then on."""

    player: game_schemas.Player
    game: str
    pace: list[list[int]]


@router.post("/races", response={201: Race, **errors(401, 403)}, auth=Token())
def make_race(request: HttpRequest, body: NewRace = NewRace()) -> Status[Race]:
    """Make a private room, with you in it."""
    options = {"daily": body.daily, "autoplay": body.autoplay}
    race = rooms.make_room(caller(request), limit_s=body.time_limit_s, **options)
    return Status(201, _describe(race.id))


@router.post("/races/now", response={200: Race, **errors(401, 403)}, auth=Token())
def race_now(request: HttpRequest, body: Entrance = Entrance()) -> Race:
    """Join the next public room. To stay in its lobby, hold its socket open or keep fetching it."""
    return _describe(matching.race_now(caller(request), autoplay=body.autoplay))


@router.get(
    "/races/{race_id}", response={200: Race, **errors(401, 404)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def get_race(request: HttpRequest, race_id: str) -> Race:
    """A race as it stands. From `starts_at` on, each racer has a game.

    To be dealt in, keep fetching it or hold its socket open until the countdown ends.
    """
    race_state = current_race_state(race_id)
    if (seat := race_state.racer_for(viewer_of(request))) and race_state.phase is not Phase.RUNNING:
        presence.note_seen(race_id, [seat.player_id])
        seat.seen_at, seat.disconnected = race_state.now, False
    return race_schemas.race(race_state)


@router.post("/races/{race_id}/join", response=_ACTION, auth=Token())
def join(request: HttpRequest, race_id: str, body: Joining = Joining()) -> Race:
    """Until the countdown ends. In a daily race, `ready` says that your attempt may be spent."""
    rooms.join(race_id, caller(request), ready=body.ready, autoplay=body.autoplay)
    return _describe(race_id)


@router.post("/races/{race_id}/leave", response=_ACTION, auth=Token())
def leave(request: HttpRequest, race_id: str, body: NoFields = NoFields()) -> Race:
    """Before the countdown or, in a daily race, during it too."""
    rooms.leave(race_id, caller(request))
    return _describe(race_id)


@router.post("/races/{race_id}/start", response=_ACTION, auth=Token())
def start(request: HttpRequest, race_id: str, body: Starting = Starting()) -> Race:
    """The maker begins the countdown. In a daily race, `ready` is as for joining."""
    rooms.start(race_id, caller(request), ready=body.ready)
    return _describe(race_id)


@router.post("/races/{race_id}/rematch", response=_ACTION, auth=Token())
def rematch(request: HttpRequest, race_id: str, body: NoFields = NoFields()) -> Race:
    """Open or join the room that follows a finished race. The answer is that room."""
    return _describe(rooms.rematch(race_id, caller(request)))


@router.get("/races/{race_id}/paces", response={200: list[RacePace], **errors(404, 409)})
def get_paces(request: HttpRequest, race_id: str) -> list[RacePace]:
    """Everyone's cards home over time, once the race has finished."""
    race_state = current_race_state(race_id)
    if race_state.phase is not Phase.FINISHED:
        raise Refusal("not_ended", "The paces are given once the race has finished")
    players = {game.id: game_schemas.player(game.player) for game in race_state.games}
    return [
        RacePace(player=players[one.game_id], game=one.game_id, pace=list(map(list, one.pace)))
        for one in finishes_of(race_state)
    ]


def _describe(race_id: str) -> Race:
    return race_schemas.race(current_race_state(race_id))
