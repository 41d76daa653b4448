from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from frontend.api.conventions import (
    TOKEN_IS_OPTIONAL,
    AdmissionBody,
    Body,
    EmptyBody,
    Instant,
    Token,
    caller,
    errors,
    viewer_of,
)
from frontend.http.handler import client_ip
from frontend.races import schemas
from frontend.races.schemas import Race
from frontend.table import schemas as game_schemas
from games.clubs.membership import find_club
from games.clubs.titles import clean_title
from games.competitions.admission import Admission
from games.play.ranked_deals import find_difficulty
from games.players.models import Player
from games.players.rate_limits import count_room
from games.races import matching, rooms
from games.races.access import find_race, listed_races
from games.races.models import DEFAULT_LIMIT_S, LIMITS_S
from games.races.options import RoomOptions
from games.races.starting import state_of
from games.races.state import Phase
from games.rules import FREECELL, find_variant
from leaderboards.results.race_results import finishes_with_players

router = Router(tags=["Races"])

_RACES_PER_PAGE = 50
_ACTION_RESPONSES = {200: Race, **errors(401, 403, 404, 409)}


class JoinPublicRace(Body):
    autoplay: bool = True


class NewRace(AdmissionBody):
    autoplay: bool = True
    daily: bool = False
    time_limit_s: int = Field(default=DEFAULT_LIMIT_S, ge=LIMITS_S[0], le=LIMITS_S[-1])
    variant: str | None = None
    difficulty: game_schemas.DifficultyKey | None = None
    name: str | None = None
    starts_at: Instant | None = None
    listed: bool = False
    club: str | None = None
    allows_bots: bool = False
    host_plays: bool = True


class HostChoice(Body):
    host_plays: bool


class RemoveRacer(Body):
    """`player` is an id."""

    player: str


class RaceFilter(BaseModel):
    club: str | None = None
    offset: int = Field(0, ge=0, le=2**31 - 1)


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


@router.get(
    "/races", response={200: list[Race], **errors(401, 404)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def get_races(request: HttpRequest, query: Query[RaceFilter]) -> list[Race]:
    """Up to 50 listed rooms that are running or waiting, in the order of their starts."""
    races = listed_races(viewer := viewer_of(request))
    if query.club is not None:
        races = races.filter(club=find_club(query.club, viewer))
    page = races[query.offset : query.offset + _RACES_PER_PAGE]
    described = (schemas.race(state_of(race)) for race in page)
    # Reading a race can be what calls it off.
    return [race for race in described if race["phase"] != Phase.FINISHED]


@router.post("/races", response={201: Race, **errors(401, 403, 404, 409, 429)}, auth=Token())
def create_race(request: HttpRequest, body: NewRace = NewRace()) -> Status[Race]:
    """Create a room, with you as its host. It needs a ranked `variant`.

    With `starts_at` it starts by itself. With `club`, only that club's members can join.
    `players` are the ids of those who can join, if it `admits` only `named` ones.
    Without `host_plays` you start the race, and are not a racer.
    """
    host = caller(request)
    options = RoomOptions(
        daily=body.daily,
        limit_s=body.time_limit_s,
        variant=FREECELL if body.variant is None else find_variant(body.variant),
        difficulty=None if body.difficulty is None else find_difficulty(body.difficulty),
        name="" if body.name is None else clean_title(body.name),
        starts_at=body.starts_at,
        listed=body.listed,
        club=None if body.club is None else find_club(body.club, host),
        allows_bots=body.allows_bots,
        admission=body.admission(Admission()),
        host_plays=body.host_plays,
    )
    count_room(host.id, client_ip(request))
    race = rooms.make_room(host, options, autoplay=body.autoplay, by_api=True)
    return Status(201, schemas.race(state_of(race)))


@router.post("/races/now", response={200: Race, **errors(401, 403)}, auth=Token())
def join_public_race(request: HttpRequest, body: JoinPublicRace = JoinPublicRace()) -> Race:
    """Join the next public room. To stay in its lobby, hold its socket open or keep fetching it."""
    return _describe(request, matching.race_now(caller(request), autoplay=body.autoplay))


@router.get(
    "/races/{race_id}", response={200: Race, **errors(401, 404)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def get_race(request: HttpRequest, race_id: str) -> Race:
    """A race's current state. From `starts_at` on, each racer has a game.

    To take part in a public or daily race, keep fetching it or hold its socket open until then.
    """
    race = find_race(race_id, viewer := viewer_of(request))
    present = [viewer.id] if viewer and not viewer.read_only else []
    return schemas.race(state_of(race, present))


@router.post("/races/{race_id}/host", response=_ACTION_RESPONSES, auth=Token())
def change_host_plays(request: HttpRequest, race_id: str, body: HostChoice) -> Race:
    """As the host, take a seat or give it up. You can until the countdown starts."""
    host = _caller_who_sees(request, race_id)
    rooms.set_host_plays(race_id, host, plays=body.host_plays, by_api=True)
    return _describe(request, race_id)


@router.post("/races/{race_id}/join", response=_ACTION_RESPONSES, auth=Token())
def join_race(request: HttpRequest, race_id: str, body: JoinRace = JoinRace()) -> Race:
    """Join before the countdown ends. In a daily race, `ready` agrees to use your attempt."""
    player = _caller_who_sees(request, race_id)
    rooms.join(race_id, player, ready=body.ready, autoplay=body.autoplay, by_api=True)
    return _describe(request, race_id)


@router.post("/races/{race_id}/leave", response=_ACTION_RESPONSES, auth=Token())
def leave_race(request: HttpRequest, race_id: str, body: EmptyBody = EmptyBody()) -> Race:
    """Leave before the countdown starts. A daily race can also be left during the countdown."""
    rooms.leave(race_id, _caller_who_sees(request, race_id))
    return _describe(request, race_id)


@router.post("/races/{race_id}/remove", response=_ACTION_RESPONSES, auth=Token())
def remove_racer(request: HttpRequest, race_id: str, body: RemoveRacer) -> Race:
    """Remove a racer from the lobby. Only the host can. They cannot join this room again."""
    rooms.remove_racer(race_id, _caller_who_sees(request, race_id), body.player)
    return _describe(request, race_id)


@router.post("/races/{race_id}/start", response=_ACTION_RESPONSES, auth=Token())
def start_race(request: HttpRequest, race_id: str, body: StartRace = StartRace()) -> Race:
    """Start the countdown. Only the host can. In a daily race, `ready` is as for joining."""
    rooms.start(race_id, _caller_who_sees(request, race_id), ready=body.ready)
    return _describe(request, race_id)


@router.post("/races/{race_id}/rematch", response=_ACTION_RESPONSES, auth=Token())
def join_rematch(request: HttpRequest, race_id: str, body: EmptyBody = EmptyBody()) -> Race:
    """Open or join the room that follows a finished race. Returns that room."""
    player = _caller_who_sees(request, race_id)
    next_id = rooms.rematch(race_id, player, by_api=True)
    return _describe(request, next_id)


@router.get(
    "/races/{race_id}/paces",
    response={200: list[RacerProgress], **errors(401, 404, 409)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_race_progress(request: HttpRequest, race_id: str, games: str = "") -> list[RacerProgress]:
    """Everyone's cards home over time, once the race has finished.

    `games` narrows it to the games with those ids, which are separated by commas.
    """
    race = find_race(race_id, viewer_of(request))
    return [
        RacerProgress(
            player=game_schemas.player(finish.game.player),
            game=finish.game_id,
            pace=list(map(list, finish.progress)),
        )
        for finish in finishes_with_players(race, games.split(",") if games else None)
    ]


def _caller_who_sees(request: HttpRequest, race_id: str) -> Player:
    find_race(race_id, caller(request))
    return caller(request)


def _describe(request: HttpRequest, race_id: str) -> Race:
    return schemas.race(state_of(find_race(race_id, caller(request))))
