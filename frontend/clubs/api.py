import datetime
from collections.abc import Iterable
from typing import NotRequired

from django.http import HttpRequest
from django.utils import translation
from ninja import Query, Router, Status
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from frontend.api.conventions import (
    TOKEN_IS_OPTIONAL,
    Body,
    EmptyBody,
    Token,
    caller,
    errors,
    viewer_of,
)
from frontend.clubs.calendar_feed import feed_path
from frontend.http.handler import client_ip
from frontend.table import schemas as game_schemas
from games.clubs import invitations, membership, models, organising
from games.clubs.membership import find_club
from games.clubs.models import ClubRole
from games.clubs.organising import MemberAction
from games.clubs.rosters import read_roster
from games.players.models import Player

router = Router(tags=["Clubs"])


class Club(TypedDict):
    """`members` is a count, and `role` is yours. `waiting` says that you wait for approval.

    `calendar` is the path of its feed of events, which you get if you can see those.

    `rules` is Markdown. Only organisers get `invite` and `webhook`, and not with a read-only token.
    """

    id: str
    name: str
    description: str
    rules: str
    private: bool
    needs_account: bool
    needs_approval: bool
    closed: bool
    members: int
    role: ClubRole | None
    waiting: bool
    calendar: NotRequired[str]
    invite: NotRequired[str]
    webhook: NotRequired[str]


class ListedClub(TypedDict):
    id: str
    name: str
    private: bool
    members: int


class Member(TypedDict):
    player: game_schemas.Player
    role: ClubRole
    joined_at: datetime.datetime


class JoinRequest(TypedDict):
    player: game_schemas.Player
    made_at: datetime.datetime


class Invitation(TypedDict):
    """`player` has accepted it. Until then `url` is its link, or null once that has expired."""

    name: str
    email: str
    url: str | None
    player: game_schemas.Player | None


class Roster(Body):
    text: str


class BadRow(TypedDict):
    text: str
    message: str


class Invited(TypedDict):
    invitations: list[Invitation]
    bad_rows: list[BadRow]


class ListPage(BaseModel):
    limit: int = Field(50, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=2**31 - 1)

    @property
    def rows(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class NewClub(Body):
    name: str
    description: str = ""
    rules: str = ""
    private: bool = False
    needs_account: bool = False
    needs_approval: bool = False


class ClubChanges(Body):
    name: str | None = None
    description: str | None = None
    rules: str | None = None
    private: bool | None = None
    needs_account: bool | None = None
    needs_approval: bool | None = None
    webhook: str | None = None


class JoinClub(Body):
    invite: str | None = None


class MemberChange(Body):
    action: MemberAction = Field(strict=False)


_ACTION_RESPONSES = {200: Club, **errors(401, 403, 404, 409)}


@router.post("/clubs", response={201: Club, **errors(401, 403, 409, 429)}, auth=Token())
def create_club(request: HttpRequest, body: NewClub) -> Status[Club]:
    """Create a club, with you as its owner."""
    owner = caller(request)
    club = organising.make_club(owner, client_ip(request), **body.model_dump())
    return Status(201, _describe(club, owner))


@router.get(
    "/clubs", response={200: list[ListedClub], **errors(401)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def list_clubs(request: HttpRequest, page: Query[ListPage], mine: bool = False) -> list[ListedClub]:
    """The open clubs and your own, largest first. With `mine`, only your own."""
    listed = membership.clubs_of if mine else membership.clubs_listed_for
    clubs = membership.largest_first(listed(viewer_of(request)))
    return [
        ListedClub(id=club.id, name=club.name, private=club.private, members=club.size)
        for club in clubs[page.rows]
    ]


@router.get(
    "/clubs/{club_id}", response={200: Club, **errors(401, 404)}, openapi_extra=TOKEN_IS_OPTIONAL
)
def get_club(request: HttpRequest, club_id: str, invite: str | None = None) -> Club:
    """A private club is 404 unless you are a member, or send its invitation."""
    viewer = viewer_of(request)
    return _describe(find_club(club_id, viewer, invite), viewer)


@router.post("/clubs/{club_id}", response=_ACTION_RESPONSES, auth=Token())
def edit_club(request: HttpRequest, club_id: str, body: ClubChanges) -> Club:
    """For organisers. A field that is left out stays as it is. An empty `webhook` removes it."""
    club = find_club(club_id, player := caller(request))
    organising.edit_club(club, player, **body.model_dump())
    return _describe(club, player)


@router.post("/clubs/{club_id}/join", response=_ACTION_RESPONSES, auth=Token())
def join_club(request: HttpRequest, club_id: str, body: JoinClub = JoinClub()) -> Club:
    """Join. A private club needs its `invite`. If it `needs_approval`, this asks to join."""
    club = find_club(club_id, player := caller(request), body.invite)
    membership.join(club, player, body.invite)
    return _describe(club, player)


@router.post("/clubs/{club_id}/leave", response=_ACTION_RESPONSES, auth=Token())
def leave_club(request: HttpRequest, club_id: str, body: EmptyBody = EmptyBody()) -> Club:
    """Leave, or stop waiting. An owner is followed by the earliest organiser, else member."""
    club = membership.find_club_to_leave(club_id, player := caller(request))
    membership.leave(club, player)
    return _describe(club, player)


@router.post("/clubs/{club_id}/invite", response=_ACTION_RESPONSES, auth=Token())
def replace_club_invite(request: HttpRequest, club_id: str, body: EmptyBody = EmptyBody()) -> Club:
    """For organisers. The old invitation stops working."""
    club = find_club(club_id, player := caller(request))
    organising.replace_invitation(club, player)
    return _describe(club, player)


@router.get(
    "/clubs/{club_id}/members",
    response={200: list[Member], **errors(401, 404)},
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def list_club_members(request: HttpRequest, club_id: str, page: Query[ListPage]) -> list[Member]:
    """The owner, then organisers, then members, each in the order of joining."""
    members = membership.members_of(find_club(club_id, viewer_of(request)))
    return [
        Member(
            player=game_schemas.player(one.player), role=ClubRole(one.role), joined_at=one.joined_at
        )
        for one in members[page.rows]
    ]


@router.post("/clubs/{club_id}/members/{player_id}", response=_ACTION_RESPONSES, auth=Token())
def change_club_member(
    request: HttpRequest, club_id: str, player_id: str, body: MemberChange
) -> Club:
    """Organisers approve or reject those who wait, and remove and ban members.

    Only the owner changes roles, or acts on an organiser.
    """
    club = find_club(club_id, player := caller(request))
    organising.act_on_member(club, player, player_id, body.action)
    return _describe(club, player)


@router.get(
    "/clubs/{club_id}/requests",
    response={200: list[JoinRequest], **errors(401, 403, 404, 409)},
    auth=Token(),
)
def list_club_requests(request: HttpRequest, club_id: str) -> list[JoinRequest]:
    """For organisers: those who wait for approval, the earliest first."""
    membership.require_organiser(club := find_club(club_id, caller(request)), caller(request))
    return [
        JoinRequest(player=game_schemas.player(one.player), made_at=one.made_at)
        for one in club.waiting.select_related("player").order_by("id")
    ]


@router.get(
    "/clubs/{club_id}/roster",
    response={200: list[Invitation], **errors(401, 403, 404, 409)},
    auth=Token(),
)
def get_club_roster(request: HttpRequest, club_id: str, page: Query[ListPage]) -> list[Invitation]:
    """For organisers, and not with a read-only token: the personal invitations."""
    membership.require_organiser(club := find_club(club_id, caller(request)), caller(request))
    caller(request).require_write_access()
    return _describe_invitations(request, invitations.roster_of(club)[page.rows])


@router.post(
    "/clubs/{club_id}/roster", response={200: Invited, **errors(401, 403, 404, 409)}, auth=Token()
)
def create_club_invitations(request: HttpRequest, club_id: str, body: Roster) -> Invited:
    """For organisers. `text` has up to 500 names and addresses, as the roster's page takes them.

    Everyone whose row can be read gets a personal invitation. No mail is sent.
    """
    membership.require_organiser(club := find_club(club_id, caller(request)), caller(request))
    people, bad_rows, *_ = read_roster(body.text)
    invitations.invite(club, caller(request), people)
    theirs = invitations.roster_of(club).filter(email__in=[one.email for one in people])
    return Invited(
        invitations=_describe_invitations(request, theirs),
        bad_rows=[BadRow(text=row.text, message=row.cause.worded(translation)) for row in bad_rows],
    )


def _describe_invitations(
    request: HttpRequest, rows: Iterable[models.Invitation]
) -> list[Invitation]:
    return [
        Invitation(
            name=one.name,
            email=one.email,
            url=request.build_absolute_uri(one.get_absolute_url()) if one.is_open else None,
            player=game_schemas.player(one.player) if one.player else None,
        )
        for one in rows
    ]


def _describe(club: models.Club, viewer: Player | None) -> Club:
    role = membership.role_in(club, viewer)
    described = Club(
        id=club.id,
        name=club.name,
        description=club.description,
        rules=club.rules,
        private=club.private,
        needs_account=club.needs_account,
        needs_approval=club.needs_approval,
        closed=club.closed,
        members=club.memberships.count(),
        role=role,
        waiting=role is None and membership.is_waiting(club, viewer),
    )
    if path := feed_path(club, viewer):
        described["calendar"] = path
    if viewer and not viewer.read_only and role in membership.ORGANISING_ROLES:
        described |= {"invite": club.invite, "webhook": club.webhook}
    return described
