from typing import Annotated, Any, Literal

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Query, Router, Status
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from frontend.api.conventions import (
    ALSO_IN_CSV,
    TOKEN_IS_OPTIONAL,
    Body,
    EmptyBody,
    Following,
    Instant,
    Token,
    caller,
    errors,
    viewer_of,
)
from frontend.http.handler import client_ip
from frontend.pages.spreadsheets import Delimiter
from frontend.table import schemas as game_schemas
from frontend.table.api import describe
from frontend.tournaments import schemas
from frontend.tournaments.bodies import FROM_TEXT, PlayOptions, with_options
from frontend.tournaments.csv_export import standings_as_csv
from frontend.tournaments.schemas import Standing, Tournament
from games.access import VisibleGame
from games.clubs.membership import find_club
from games.friends.follows import follower_asking, with_followed
from games.log.fields import is_id
from games.tournaments import drafts, entering, organising
from games.tournaments.access import find_tournament, listed_tournaments
from games.tournaments.drafts import Draft
from games.tournaments.models import Format, Repeat, TournamentPhase
from leaderboards.moderation.disqualifications import disqualify, reinstate
from leaderboards.tournaments.reading import Standings

router = Router(tags=["Tournaments"])

_ROWS_PER_PAGE = 50
_MAX_ROWS_PER_PAGE = 1000
_REFUSALS = errors(401, 403, 404, 409)
_ACTION: dict[str, Any] = {"response": {200: Tournament, **_REFUSALS}, "auth": Token()}


class TournamentOptions(PlayOptions):
    repeat: Annotated[Repeat, FROM_TEXT] | None = None


class NewTournament(TournamentOptions):
    """It opens at once if `opens_at` is left out. With `club`, only members can enter.

    `deals` is a number, 10 by default, or a list that chooses each deal. An arena takes neither
    `deals` nor `by`. With `repeat`, later events open at the same local time in `time_zone`.

    `players` are the ids of those who can enter, if it `admits` only `named` ones.
    """

    name: str
    format: Annotated[Format, FROM_TEXT]
    closes_at: Instant
    club: str | None = None


def _hide_defaults(schema: dict[str, Any]) -> None:
    for field in schema["properties"].values():
        field.pop("default", None)


class TournamentChanges(TournamentOptions):
    """A field that is left out stays as it is."""

    model_config = ConfigDict(json_schema_extra=_hide_defaults)

    name: str | None = None
    closes_at: Instant | None = None


class Extension(Body):
    closes_at: Instant


class Removal(Body):
    """`player` is an id. With `removed` false, they are let back in. They can read `reason`."""

    player: str
    removed: bool = True
    reason: str | None = None


class NextGame(Body):
    autoplay: bool = True


class TournamentFilter(BaseModel):
    phase: TournamentPhase | None = None
    club: str | None = None
    series: str | None = None
    limit: int = Field(100, ge=1, le=_MAX_ROWS_PER_PAGE)
    offset: int = Field(0, ge=0, le=2**31 - 1)


class StandingsPaging(BaseModel):
    limit: int | None = Field(
        None, ge=1, le=_MAX_ROWS_PER_PAGE, description="As JSON, 50 by default."
    )
    offset: int = Field(0, ge=0, le=2**31 - 1)
    find_me: bool = Field(False, description="Go to the page that you are on.")
    format: Literal["json", "csv"] = "json"
    delimiter: Delimiter = Field("comma", description="What stands between the fields of CSV.")
    following: Following = False


class StandingsPage(TypedDict):
    """`me` is your own entry, even if it is on another page.

    While a blind tournament is running, `entries` is empty.
    """

    total: int
    offset: int
    provisional: bool
    entries: list[Standing]
    me: Standing | None


@router.post("/tournaments", response={201: Tournament, **_REFUSALS, **errors(429)}, auth=Token())
def create_tournament(request: HttpRequest, body: NewTournament) -> Status[Tournament]:
    """Create a tournament, with you as its organiser. You are not entered until you join."""
    organiser = caller(request)
    count = 1 if body.format is Format.ARENA else drafts.DEFAULT_SET_DEALS
    draft = Draft(
        name=body.name,
        format=body.format,
        closes_at=body.closes_at,
        plan=drafts.any_deals(count),
        club=None if body.club is None else find_club(body.club, organiser),
    )
    tournament = organising.create(organiser, client_ip(request), with_options(draft, body))
    return Status(201, schemas.tournament(tournament))


@router.get(
    "/tournaments",
    response={200: list[Tournament], **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_tournaments(request: HttpRequest, query: Query[TournamentFilter]) -> list[Tournament]:
    """Those that you can see, without the cancelled and the finished ones that nobody entered."""
    viewer = viewer_of(request)
    found = listed_tournaments(viewer, query.phase)
    if query.club is not None:
        found = found.filter(club=find_club(query.club, viewer))
    if query.series is not None:
        found = found.filter(series=query.series) if is_id(query.series) else found.none()
    # PostgreSQL would join them to every tournament before it took a page.
    page = found.prefetch_related("organiser", "series")[query.offset : query.offset + query.limit]
    return [schemas.tournament(one, one.size) for one in page]


@router.get(
    "/tournaments/{tournament_id}",
    response={200: Tournament, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    """Returns 404 for a private club's tournament, unless you are a member."""
    return schemas.tournament(find_tournament(tournament_id, viewer_of(request)))


@router.post("/tournaments/{tournament_id}/join", **_ACTION)
def join_tournament(
    request: HttpRequest, tournament_id: str, body: EmptyBody = EmptyBody()
) -> Tournament:
    """Enter at any time until the close."""
    tournament = find_tournament(tournament_id, caller(request))
    entering.join(tournament, caller(request))
    return schemas.tournament(tournament)


@router.post("/tournaments/{tournament_id}/leave", **_ACTION)
def leave_tournament(
    request: HttpRequest, tournament_id: str, body: EmptyBody = EmptyBody()
) -> Tournament:
    """Withdraw before your first game."""
    tournament = find_tournament(tournament_id, caller(request))
    entering.withdraw(tournament, caller(request))
    return schemas.tournament(tournament)


@router.post(
    "/tournaments/{tournament_id}/next",
    response={200: game_schemas.Game, 201: game_schemas.Game, **_REFUSALS, **errors(429)},
    auth=Token(),
)
def start_tournament_game(
    request: HttpRequest, tournament_id: str, body: NextGame = NextGame()
) -> Status[game_schemas.Game]:
    """Start your next deal, or get the game that you have open (200). It also joins.

    Returns 409 `not_open` outside the window, and 409 `no_more_deals` after the last deal.
    """
    player = caller(request)
    tournament = find_tournament(tournament_id, player)
    game, is_new = entering.next_game(tournament, player, autoplay=body.autoplay)
    return Status(201 if is_new else 200, describe(VisibleGame.own(game)))


@router.get(
    "/tournaments/{tournament_id}/standings",
    response={200: StandingsPage, **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL | ALSO_IN_CSV,
    url_name="tournament-standings",
)
def get_tournament_standings(
    request: HttpRequest, tournament_id: str, paging: Query[StandingsPaging]
) -> StandingsPage | StreamingHttpResponse:
    """They are provisional while a game is waiting to be verified or reviewed."""
    viewer, in_csv = viewer_of(request), paging.format == "csv"
    tournament = find_tournament(tournament_id, viewer)
    limit = paging.limit or (entering.MAX_ENTRANTS if in_csv else _ROWS_PER_PAGE)
    among = with_followed(follower_asking(viewer)) if paging.following else None
    standings = Standings(tournament, among)
    offset = standings.page_offset(viewer if paging.find_me else None, limit, paging.offset)
    if in_csv:
        return standings_as_csv(request, standings, limit, offset, paging.delimiter)
    found = standings.excerpt(viewer, limit, offset)
    return StandingsPage(
        total=found.total,
        offset=found.offset,
        provisional=found.provisional,
        entries=[schemas.standing(row) for row in found.rows],
        me=schemas.standing(found.mine) if found.mine else None,
    )


@router.post("/tournaments/{tournament_id}/edit", **_ACTION)
def edit_tournament(
    request: HttpRequest, tournament_id: str, body: TournamentChanges = TournamentChanges()
) -> Tournament:
    """For organisers, before it opens. In a series, the events that follow change too."""
    tournament = find_tournament(tournament_id, caller(request))
    organising.edit(tournament, caller(request), with_options(Draft.of(tournament), body))
    return schemas.tournament(tournament)


@router.post("/tournaments/{tournament_id}/extend", **_ACTION)
def extend_tournament(request: HttpRequest, tournament_id: str, body: Extension) -> Tournament:
    """For organisers, until the close. Running games get the extra time too."""
    tournament = find_tournament(tournament_id, caller(request))
    organising.extend(tournament, caller(request), body.closes_at)
    return schemas.tournament(tournament)


@router.post("/tournaments/{tournament_id}/cancel", **_ACTION)
def cancel_tournament(
    request: HttpRequest, tournament_id: str, body: EmptyBody = EmptyBody()
) -> Tournament:
    """For organisers, until the close. Running games are resigned."""
    tournament = find_tournament(tournament_id, caller(request))
    organising.cancel(tournament, caller(request))
    return schemas.tournament(tournament)


@router.post("/tournaments/{tournament_id}/remove", **_ACTION)
def remove_entrant(request: HttpRequest, tournament_id: str, body: Removal) -> Tournament:
    """Disqualify an entrant. For organisers, also after the close.

    The entrant's running game is resigned. They can appeal to the site's moderators.
    """
    tournament = find_tournament(tournament_id, caller(request))
    act = disqualify if body.removed else reinstate
    act(tournament, caller(request), body.player, body.reason)
    return schemas.tournament(tournament)
