from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Status

from frontend.api.conventions import (
    TOKEN_IS_OPTIONAL,
    Body,
    EmptyBody,
    Instant,
    Token,
    caller,
    errors,
    viewer_of,
)
from frontend.clubs.api import ListPage
from frontend.http.handler import client_ip
from frontend.knockouts import schemas
from frontend.knockouts.schemas import Knockout, MatchInFull
from frontend.tournaments.api import Removal
from games.clubs.membership import find_club, require_organiser
from games.clubs.models import Club
from games.competitions.admission import known_ids
from games.knockouts import leaving, models
from games.knockouts.access import find_knockout, find_match, listed_knockouts
from games.players.models import Player
from games.refusal import Malformed
from leaderboards.knockouts import organising, seeding
from leaderboards.knockouts.advancing import advance_player
from leaderboards.knockouts.deals import shown_deals
from leaderboards.moderation.disqualifications import disqualify, reinstate

router = Router(tags=["Knockouts"])

_REFUSALS = errors(401, 403, 404, 409)
_ACTION: dict[str, Any] = {"response": {200: Knockout, **_REFUSALS}, "auth": Token()}
_MATCH_ACTION: dict[str, Any] = {"response": {200: MatchInFull, **_REFUSALS}, "auth": Token()}
_MATCH = "/knockouts/{knockout_id}/matches/{int:number}"
# Each has its whole bracket.
_MOST_LISTED = 50


class NewKnockout(Body):
    """Give `players`, as ids with the top seed first, or else `seeded_from`.

    That is the id of a league or a tournament. Its best `size` players who are in the club are
    seeded, or up to 64. `best_of` is 1, 3 or 5, and `round_length_s` is the time for each match.
    """

    name: str
    club: str
    players: list[str] | None = None
    seeded_from: str | None = None
    size: int | None = None
    best_of: int = organising.DEFAULT_BEST_OF
    round_length_s: int = organising.DEFAULT_ROUND_LENGTH_S
    opens_at: Instant | None = None
    live_final: bool = False


class KnockoutList(ListPage):
    club: str | None = None


class LiveChoice(Body):
    live: bool = True


class NewDeadline(Body):
    closes_at: Instant


class Award(Body):
    """`player` is an id. Everyone who can see the knockout can read `reason`."""

    player: str
    reason: str


@router.post("/knockouts", response={201: Knockout, **_REFUSALS, **errors(429)}, auth=Token())
def create_knockout(request: HttpRequest, body: NewKnockout) -> Status[Knockout]:
    """For a club's organisers. Play a match through the routes of its `tournament` or `race`."""
    club = find_club(body.club, organiser := caller(request))
    require_organiser(club, organiser)
    draft = organising.Draft(
        club=club,
        player_ids=_player_ids(body, club, organiser),
        **body.model_dump(exclude={"club", "players", "seeded_from", "size"}),
    )
    return Status(201, _describe(organising.create(organiser, client_ip(request), draft)))


@router.get(
    "/knockouts", response={200: list[Knockout], **errors(404)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def list_knockouts(request: HttpRequest, page: Query[KnockoutList]) -> list[Knockout]:
    """The latest to open first, and at most 50 at a time. `club` is an id."""
    listed = listed_knockouts(viewer := viewer_of(request))
    if page.club is not None:
        listed = listed.filter(club=find_club(page.club, viewer))
    return schemas.knockouts(list(listed[page.rows][:_MOST_LISTED]))


@router.get(
    "/knockouts/{knockout_id}",
    response={200: Knockout, **errors(404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def get_knockout(request: HttpRequest, knockout_id: str) -> Knockout:
    """A private club's is 404 to all but its members."""
    return _describe(find_knockout(knockout_id, viewer_of(request)))


@router.post("/knockouts/{knockout_id}/leave", **_ACTION)
def leave_knockout(
    request: HttpRequest, knockout_id: str, body: EmptyBody = EmptyBody()
) -> Knockout:
    """You forfeit your open match, or your next one."""
    leaving.withdraw(knockout := find_knockout(knockout_id, caller(request)), caller(request))
    advance_player(knockout, caller(request).id)
    return _describe(knockout)


@router.post("/knockouts/{knockout_id}/cancel", **_ACTION)
def cancel_knockout(
    request: HttpRequest, knockout_id: str, body: EmptyBody = EmptyBody()
) -> Knockout:
    """For organisers, until the final is decided. Running games are ended."""
    organising.cancel(knockout := find_knockout(knockout_id, caller(request)), caller(request))
    return _describe(knockout)


@router.post("/knockouts/{knockout_id}/remove", **_ACTION)
def remove_seed(request: HttpRequest, knockout_id: str, body: Removal) -> Knockout:
    """Disqualify a player, who then loses their matches. For organisers, also after the final."""
    knockout = find_knockout(knockout_id, caller(request))
    (disqualify if body.removed else reinstate)(knockout, caller(request), body.player, body.reason)
    advance_player(knockout, body.player)
    return _describe(knockout)


@router.get(_MATCH, response={200: MatchInFull, **errors(404)}, openapi_extra=TOKEN_IS_OPTIONAL)
def get_match(request: HttpRequest, knockout_id: str, number: int) -> MatchInFull:
    """Matches are numbered from 1, round by round."""
    return _describe_match(find_knockout(knockout_id, viewer_of(request)), number)


@router.post(f"{_MATCH}/live", **_MATCH_ACTION)
def edit_match(
    request: HttpRequest, knockout_id: str, number: int, body: LiveChoice = LiveChoice()
) -> MatchInFull:
    """For organisers, until its first game. Start each race with `POST /races/{id}/start`."""
    knockout = find_knockout(knockout_id, caller(request))
    organising.set_live(knockout, caller(request), number, live=body.live)
    return _describe_match(knockout, number)


@router.post(f"{_MATCH}/extend", **_MATCH_ACTION)
def extend_match(
    request: HttpRequest, knockout_id: str, number: int, body: NewDeadline
) -> MatchInFull:
    """For organisers, while its set is open."""
    knockout = find_knockout(knockout_id, caller(request))
    organising.extend(knockout, caller(request), number, body.closes_at)
    return _describe_match(knockout, number)


@router.post(f"{_MATCH}/award", **_MATCH_ACTION)
def change_match_winner(
    request: HttpRequest, knockout_id: str, number: int, body: Award
) -> MatchInFull:
    """For organisers, if it is open or `disputed`.

    If another player had gone on, the matches that followed from that are played again.
    """
    knockout = find_knockout(knockout_id, caller(request))
    organising.award(knockout, caller(request), number, body.player, body.reason)
    return _describe_match(knockout, number)


def _player_ids(body: NewKnockout, club: Club, organiser: Player) -> list[str]:
    if body.seeded_from is not None and body.players is None:
        return seeding.leaders_of(seeding.find_source(body.seeded_from, organiser), club, body.size)
    if body.players is None or body.seeded_from is not None:
        raise Malformed('Give either "players" or "seeded_from"')
    if body.size is not None:
        raise Malformed('"size": It goes only with "seeded_from"')
    return known_ids(body.players)


def _describe(knockout: models.Knockout) -> Knockout:
    return schemas.knockouts([knockout])[0]


def _describe_match(knockout: models.Knockout, number: int) -> MatchInFull:
    legs = list((match := find_match(knockout, number)).current_legs())
    deals = list(map(schemas.deal, shown_deals(match, legs)))
    return {**schemas.match(match, legs[-1] if legs else None), "deals": deals}
