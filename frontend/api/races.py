from django.http import HttpRequest
from ninja import Router, Status
from pydantic import Field
from typing_extensions import TypedDict

from frontend.api.conventions import TOKEN_IS_OPTIONAL, Body, Token, caller, errors, viewer_of
from frontend.schemas import game_schemas, race_schemas
from frontend.schemas.race_schemas import Race
from games.races import matching, rooms
from games.races.models import DEFAULT_LIMIT_S, LIMITS_S
from games.races.starting import current_race_state
from games.races.state import find_race
from leaderboards.results.race_results import finishes_with_players

router = Router(tags=["Races"])

_ACTION_RESPONSES = {200: Race, **errors(401, 403, 404, 409)}


class NoFields(Body):
    """An empty body. It is declared so that any field in it is refused."""


class JoinPublicRace(Body):
    autoplay: bool = True


class NewRace(Body):
    autoplay: bool = True
    daily: bool = False
    time_limit_s: int = Field(default=DEFAULT_LIMIT_S, ge=LIMITS_S[0], le=LIMITS_S[-1])


class JoinRace(Body):
    autoplay: bool = True
    ready: bool = True


class StartRace(Body):
    ready: bool = True


class RacerProgress(TypedDict):
    """`pace` is the racer's progress, as pairs of a time in ms and the cards home."""

    player: game_schemas.Player
    game: str
    pace: list[list[int]]


@router.post("/races", response={201: Race, **errors(401, 403)}, auth=Token())
def create_race(request: HttpRequest, body: NewRace = NewRace()) -> Status[Race]:
    """Create a private room, with you as its host."""
    options = {"daily": body.daily, "autoplay": body.autoplay, "by_api": True}
    race = rooms.make_room(caller(request), limit_s=body.time_limit_s, **options)
    return Status(201, _describe(race.id))


@router.post("/races/now", response={200: Race, **errors(401, 403)}, auth=Token())
def join_public_race(request: HttpRequest, body: JoinPublicRace = JoinPublicRace()) -> Race:
    """Join the next public room. To stay in its lobby, hold its socket open or keep fetching it."""
    return _describe(matching.race_now(caller(request), autoplay=body.autoplay))


@router.get(
    "/races/{race_id}", response={200: Race, **errors(401, 404)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def get_race(request: HttpRequest, race_id: str) -> Race:
    """A race's current state. From `starts_at` on, each racer has a game.

    To take part in a public or daily race, keep fetching it or hold its socket open until then.
    """
    viewer = viewer_of(request)
    present = [viewer.id] if viewer and not viewer.read_only else []
    return race_schemas.race(current_race_state(race_id, present))


@router.post("/races/{race_id}/join", response=_ACTION_RESPONSES, auth=Token())
def join_race(request: HttpRequest, race_id: str, body: JoinRace = JoinRace()) -> Race:
    """Join before the countdown ends. In a daily race, `ready` agrees to use your attempt."""
    rooms.join(race_id, caller(request), ready=body.ready, autoplay=body.autoplay, by_api=True)
    return _describe(race_id)


@router.post("/races/{race_id}/leave", response=_ACTION_RESPONSES, auth=Token())
def leave_race(request: HttpRequest, race_id: str, body: NoFields = NoFields()) -> Race:
    """Leave before the countdown starts. A daily race can also be left during the countdown."""
    rooms.leave(race_id, caller(request))
    return _describe(race_id)


@router.post("/races/{race_id}/start", response=_ACTION_RESPONSES, auth=Token())
def start_race(request: HttpRequest, race_id: str, body: StartRace = StartRace()) -> Race:
    """Start the countdown. Only the host can. In a daily race, `ready` is as for joining."""
    rooms.start(race_id, caller(request), ready=body.ready)
    return _describe(race_id)


@router.post("/races/{race_id}/rematch", response=_ACTION_RESPONSES, auth=Token())
def join_rematch(request: HttpRequest, race_id: str, body: NoFields = NoFields()) -> Race:
    """Open or join the room that follows a finished race. Returns that room."""
    return _describe(rooms.rematch(race_id, caller(request), by_api=True))


@router.get("/races/{race_id}/paces", response={200: list[RacerProgress], **errors(404, 409)})
def get_race_progress(request: HttpRequest, race_id: str, games: str = "") -> list[RacerProgress]:
    """Everyone's cards home over time, once the race has finished.

    `games` narrows it to the games with those ids, which are separated by commas.
    """
    race = find_race(race_id)
    return [
        RacerProgress(
            player=game_schemas.player(finish.game.player),
            game=finish.game_id,
            pace=list(map(list, finish.progress)),
        )
        for finish in finishes_with_players(race, games.split(",") if games else None)
    ]


def _describe(race_id: str) -> Race:
    return race_schemas.race(current_race_state(race_id))
