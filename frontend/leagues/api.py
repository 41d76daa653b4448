from datetime import timedelta
from typing import Annotated, Any, Literal

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from frontend.api.conventions import (
    ALSO_IN_CSV,
    TOKEN_IS_OPTIONAL,
    Body,
    EmptyBody,
    Instant,
    Token,
    caller,
    errors,
    viewer_of,
)
from frontend.http.handler import client_ip
from frontend.leagues import schemas
from frontend.leagues.csv_export import table_as_csv
from frontend.leagues.schemas import League, LeagueEntry
from frontend.pages.spreadsheets import Delimiter
from frontend.table import schemas as game_schemas
from frontend.tournaments.bodies import PlayOptions, with_options
from games.clubs.membership import find_club
from games.leagues import organising, players, rounds
from games.leagues.access import find_league, listed_leagues
from games.leagues.changes import require_can_organise
from games.refusal import Malformed
from games.tournaments import drafts
from games.tournaments.models import Format
from leaderboards.leagues import divisions, members
from leaderboards.leagues.reading import is_provisional, own_row, table_of

router = Router(tags=["Leagues"])

_ROWS_PER_PAGE = 50
_MAX_ROWS_PER_PAGE = 1000
_REFUSALS = errors(401, 403, 404, 409)
_ACTION: dict[str, Any] = {"response": {200: League, **_REFUSALS}, "auth": Token()}
_CREATION: dict[str, Any] = {"response": {201: League, **_REFUSALS, **errors(429)}, "auth": Token()}


class NewLeague(PlayOptions):
    """Each round is a set with these options, and opens when the one before closes.

    A player's best `counted` rounds are added up, by default all. Rounds of whole days keep their
    local time in `time_zone`. `divisions` is their number.
    """

    name: str
    club: str
    rounds: int
    counted: int | None = None
    round_length_s: Annotated[int, Field(ge=-(2**31), le=2**31)] = 7 * 24 * 3600
    divisions: int = 1
    handicaps: bool = False


class LeagueChanges(Body):
    """A field that is left out stays as it is. `counted` is fixed once a round is over."""

    name: str | None = None
    counted: int | None = None


class NextSeason(Body):
    """The best `moved` players of each division go up, and as many go down."""

    name: str | None = None
    opens_at: Instant | None = None
    moved: int = divisions.DEFAULT_MOVED


class RoundTimes(Body):
    """Without `closes_at`, it has the league's usual length."""

    opens_at: Instant
    closes_at: Instant | None = None


class Divisions(Body):
    """Either a division for each of some members' ids, or `suggested` for all by typical time."""

    players: dict[str, int] | None = None
    suggested: bool = False


class Handicaps(Body):
    """By a member's id, the time in ms to use for their typical time, or null to use that again."""

    players: dict[str, int | None]


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=_MAX_ROWS_PER_PAGE)
    offset: int = Field(0, ge=0, le=2**31 - 1)


class LeagueFilter(BaseModel):
    club: str | None = None
    limit: int = Field(20, ge=1, le=100)
    offset: int = Field(0, ge=0, le=2**31 - 1)


class TableChoice(BaseModel):
    division: int | None = Field(None, description="The top one is 1. Without it, all in turn.")
    net: bool = Field(False, description="The table with handicaps.")
    limit: int | None = Field(
        None, ge=1, le=_MAX_ROWS_PER_PAGE, description="As JSON, 50 by default."
    )
    offset: int = Field(0, ge=0, le=2**31 - 1)
    format: Literal["json", "csv"] = "json"
    delimiter: Delimiter = Field("comma", description="What stands between the fields of CSV.")


class LeagueTable(TypedDict):
    """`me` is your own entry, even if it is on another page or in another division."""

    total: int
    offset: int
    provisional: bool
    entries: list[LeagueEntry]
    me: LeagueEntry | None


class LeagueMember(TypedDict):
    """`override_ms` stands for their typical time in the rounds that have not opened."""

    player: game_schemas.Player
    division: int
    suggested_division: int | None
    typical_time_ms: int | None
    override_ms: int | None


@router.post("/leagues", **_CREATION)
def create_league(request: HttpRequest, body: NewLeague) -> Status[League]:
    """For a club's organisers. A member joins by playing a round's tournament."""
    each_round = drafts.Draft(
        name=body.name,
        format=Format.SET,
        closes_at=timezone.now(),
        plan=drafts.any_deals(drafts.DEFAULT_SET_DEALS),
        club=find_club(body.club, caller(request)),
    )
    draft = organising.LeagueDraft(
        each_round=with_options(each_round, body),
        rounds=body.rounds,
        counted=body.counted,
        round_length=timedelta(seconds=body.round_length_s),
        divisions=body.divisions,
        handicaps=body.handicaps,
    )
    return Status(
        201, schemas.league(organising.create(caller(request), client_ip(request), draft))
    )


@router.get(
    "/leagues", response={200: list[League], **errors(401, 404)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def get_leagues(request: HttpRequest, query: Query[LeagueFilter]) -> list[League]:
    """Those that you can see, without the cancelled. The last to close comes first."""
    found = listed_leagues(viewer := viewer_of(request))
    if query.club is not None:
        found = found.filter(club=find_club(query.club, viewer))
    return schemas.leagues(list(found[query.offset : query.offset + query.limit]))


@router.get(
    "/leagues/{league_id}",
    response={200: League, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_league(request: HttpRequest, league_id: str) -> League:
    """Returns 404 for a private club's league, unless you are a member."""
    return schemas.league(find_league(league_id, viewer_of(request)))


@router.get(
    "/leagues/{league_id}/standings",
    response={200: LeagueTable, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL | ALSO_IN_CSV,
    url_name="league-standings",
)
def get_league_standings(
    request: HttpRequest, league_id: str, query: Query[TableChoice]
) -> LeagueTable | StreamingHttpResponse:
    """They include the open round, unless it is blind.

    They are provisional while a result is not in them yet, or is waiting for review.
    """
    league = find_league(league_id, viewer := viewer_of(request))
    rows = table_of(league, query.division, net=query.net)
    if query.format == "csv":
        return table_as_csv(
            request, league, rows[query.offset :][: query.limit], query.delimiter, net=query.net
        )
    provisional, own = is_provisional(league), own_row(league, viewer, net=query.net)
    page = list(rows[query.offset :][: query.limit or _ROWS_PER_PAGE])
    return LeagueTable(
        total=rows.count(),
        offset=query.offset,
        provisional=provisional,
        entries=schemas.entries(league, page),
        me=schemas.entries(league, [own])[0] if own else None,
    )


@router.post("/leagues/{league_id}/edit", **_ACTION)
def edit_league(
    request: HttpRequest, league_id: str, body: LeagueChanges = LeagueChanges()
) -> League:
    """For organisers, until it is over."""
    league = find_league(league_id, caller(request))
    organising.edit(league, caller(request), body.name, body.counted)
    return schemas.league(league)


@router.post("/leagues/{league_id}/cancel", **_ACTION)
def cancel_league(request: HttpRequest, league_id: str, body: EmptyBody = EmptyBody()) -> League:
    """For organisers. It ends with no champion, and running games are resigned."""
    league = find_league(league_id, caller(request))
    organising.cancel(league, caller(request))
    return schemas.league(league)


@router.post("/leagues/{league_id}/next-season", **_CREATION)
def create_next_season(
    request: HttpRequest, league_id: str, body: NextSeason = NextSeason()
) -> Status[League]:
    """For organisers, once the table is final. It copies the league."""
    league = find_league(league_id, caller(request))
    following = divisions.start_next_season(
        league,
        caller(request),
        client_ip(request),
        name=league.name if body.name is None else body.name,
        opens_at=body.opens_at,
        moved=body.moved,
    )
    return Status(201, schemas.league(following))


@router.post("/leagues/{league_id}/rounds/{number}/move", **_ACTION)
def move_round(request: HttpRequest, league_id: str, number: int, body: RoundTimes) -> League:
    """For organisers, before it opens. Later rounds that it would overlap are put off."""
    league = find_league(league_id, caller(request))
    rounds.move(league, caller(request), number, body.opens_at, body.closes_at)
    return schemas.league(league)


@router.post("/leagues/{league_id}/rounds/{number}/cancel", **_ACTION)
def cancel_round(
    request: HttpRequest, league_id: str, number: int, body: EmptyBody = EmptyBody()
) -> League:
    """For organisers, before it opens. The other rounds keep their numbers and times."""
    league = find_league(league_id, caller(request))
    rounds.cancel(league, caller(request), number)
    return schemas.league(league)


@router.get(
    "/leagues/{league_id}/rounds/{number}/absent",
    response={200: list[game_schemas.Player], **_REFUSALS},
    auth=Token(),
)
def get_absent_players(
    request: HttpRequest, league_id: str, number: int, query: Query[Paging]
) -> list[game_schemas.Player]:
    """For organisers: the members who have deals left in it, by name."""
    league = find_league(league_id, caller(request))
    require_can_organise(league, caller(request))
    absent = rounds.absent_from(rounds.find_round(league, number).tournament).order_by("name_key")
    return [game_schemas.player(one) for one in absent[query.offset :][: query.limit]]


@router.post("/leagues/{league_id}/rounds/{number}/remind", **_ACTION)
def remind_players(
    request: HttpRequest, league_id: str, number: int, body: EmptyBody = EmptyBody()
) -> League:
    """For organisers, once in each round. It goes to the inboxes of those who have deals left."""
    league = find_league(league_id, caller(request))
    rounds.remind(league, caller(request), number)
    return schemas.league(league)


@router.get(
    "/leagues/{league_id}/players", response={200: list[LeagueMember], **_REFUSALS}, auth=Token()
)
def get_league_members(
    request: HttpRequest, league_id: str, query: Query[Paging]
) -> list[LeagueMember]:
    """For organisers: the club's members by name, with their divisions and handicaps."""
    league = find_league(league_id, caller(request))
    require_can_organise(league, caller(request))
    page = list(members.members_by_name(league)[query.offset :][: query.limit])
    return [
        LeagueMember(
            player=game_schemas.player(one.player),
            division=one.division,
            suggested_division=one.suggested_division,
            typical_time_ms=one.typical_time_ms,
            override_ms=one.override_ms,
        )
        for one in members.describe(league, page)
    ]


@router.post("/leagues/{league_id}/divisions", **_ACTION)
def assign_divisions(request: HttpRequest, league_id: str, body: Divisions) -> League:
    """For organisers, until it is over. A player's earlier rounds move with them."""
    league = find_league(league_id, caller(request))
    if body.suggested == (body.players is not None):
        raise Malformed('Give either "players" or "suggested"')
    if body.players is None:
        divisions.assign_as_suggested(league, caller(request))
    else:
        players.assign(league, caller(request), body.players)
    return schemas.league(league)


@router.post("/leagues/{league_id}/handicaps", **_ACTION)
def override_handicaps(request: HttpRequest, league_id: str, body: Handicaps) -> League:
    """For organisers. It applies from the next round to open."""
    league = find_league(league_id, caller(request))
    players.override(league, caller(request), body.players)
    return schemas.league(league)
