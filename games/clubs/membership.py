"""Who can see a club, and joining and leaving it."""

from typing import TypedDict

from django.conf import settings
from django.db import transaction
from django.db.models import Case, Count, Q, QuerySet, When
from django.dispatch import Signal
from django.utils.crypto import constant_time_compare
from django_stubs_ext import WithAnnotations

from games.clubs.models import Club, ClubRole, Membership
from games.infra.pubsub import Topic, hub
from games.log.fields import is_id
from games.players.ids import new_id
from games.players.models import Player
from games.refusal import Refusal, gettext_noop

MAX_MEMBERS = 5000
MAX_WAITING = 500
MAX_CLUBS_PER_PLAYER = 50

ORGANISING_ROLES = (ClubRole.OWNER, ClubRole.ORGANISER)

member_joined = Signal()
"""Sent with `club` and `player` in the transaction that makes a member."""
member_left = Signal()
"""Sent with `club` and `player` in the transaction that ends a membership, whatever its cause."""


def find_club(club_id: str, viewer: Player | None, invite: str | None = None) -> Club:
    """Raises `not_found` for a club that is hidden from the viewer, just as for an unknown one."""
    club = Club.objects.filter(id=club_id).first() if is_id(club_id) else None
    if club is None or (club.hidden and not (is_invited(club, invite) or is_member(club, viewer))):
        raise Refusal(
            "not_found",
            gettext_noop("There is no such club, or it is private and you need a new invitation"),
        )
    return club


def find_club_to_leave(club_id: str, player: Player) -> Club:
    """Someone who waits for a private club can take that back without its invitation."""
    waiting = player.club_requests.filter(club=club_id if is_id(club_id) else "").first()
    return waiting.club if waiting else find_club(club_id, player)


def is_invited(club: Club, invite: str | None) -> bool:
    # A lone surrogate could not be encoded for the comparison.
    well_formed = invite is not None and invite.isascii()
    return well_formed and not club.closed and constant_time_compare(invite or "", club.invite)


def role_in(club: Club, player: Player | None) -> ClubRole | None:
    role = player and club.memberships.filter(player=player).values_list("role", flat=True).first()
    return ClubRole(role) if role else None


def is_member(club: Club, player: Player | None) -> bool:
    return role_in(club, player) is not None


def member_with_id(membership_id: int) -> Player | None:
    """Whoever leaves and joins again has a new one."""
    return Player.objects.filter(memberships=membership_id, is_active=True).first()


def is_organiser(club: Club, player: Player | None) -> bool:
    """The owner is an organiser too."""
    return role_in(club, player) in ORGANISING_ROLES


def require_member(club: Club, player: Player | None) -> None:
    """For taking part in a club's events. It also refuses a closed club."""
    _require_not_closed(club)
    if not is_member(club, player):
        raise Refusal("not_member", gettext_noop("Only the club's members can do that"))


def require_organiser(club: Club, player: Player | None) -> None:
    """It also refuses a closed club."""
    _require_not_closed(club)
    if not is_organiser(club, player):
        raise Refusal("not_organiser", gettext_noop("Only the club's organisers can do that"))


def require_guests_allowed(player: Player | None) -> None:
    """Call it before a player makes or joins a club or a tournament."""
    if not (settings.FREECELL_GUEST_EVENTS or (player and player.is_account)):
        raise Refusal(
            "needs_account",
            gettext_noop("On this site, clubs and tournaments need an account — make one first"),
        )


def clubs_listed_for(viewer: Player | None) -> QuerySet[Club]:
    """The open clubs, and the viewer's own."""
    return Club.objects.filter(Q(private=False, closed=False) | Q(pk__in=clubs_of(viewer)))


def clubs_of(player: Player | None) -> QuerySet[Club]:
    """All of them, private and closed ones too."""
    if player is None:
        return Club.objects.none()
    return Club.objects.filter(id__in=player.memberships.values("club")).order_by("name", "id")


def clubs_run_by(player: Player | None) -> QuerySet[Club]:
    """Those in which they can make an event."""
    return clubs_of(player).filter(
        closed=False, memberships__player=player, memberships__role__in=ORGANISING_ROLES
    )


class Size(TypedDict):
    size: int


def largest_first(clubs: QuerySet[Club]) -> "QuerySet[WithAnnotations[Club, Size]]":
    """Adds `size`, the number of members."""
    return clubs.annotate(size=Count("memberships")).order_by("-size", "created_at")


def members_of(club: Club) -> QuerySet[Membership]:
    """The owner, then organisers, then members, each in the order of joining."""
    seniority = Case(
        When(role=ClubRole.OWNER, then=0), When(role=ClubRole.ORGANISER, then=1), default=2
    )
    return club.memberships.select_related("player").order_by(seniority, "joined_at", "id")


@transaction.atomic
def join(club: Club, player: Player, invite: str | None = None) -> bool:
    """Returns false if they must wait for approval. Joining twice changes nothing."""
    lock(club)
    if is_member(find_club(club.id, player, invite), player):
        return True
    if not (club.needs_approval and club.memberships.exists()):
        admit(club, player)
        return True
    if not is_waiting(club, player):
        require_can_join(club, player)
        if club.waiting.count() >= MAX_WAITING:
            raise Refusal(
                "too_many", gettext_noop("Too many are waiting to join this club — try again later")
            )
        club.requests.filter(player=player).delete()
        club.requests.create(player=player)
    return False


def admit(club: Club, player: Player) -> None:
    """Make a member of someone who needs no more invitation or approval. Hold the club's lock."""
    club.requests.filter(player=player).delete()
    require_can_join(club, player)
    role = ClubRole.MEMBER if club.memberships.exists() else ClubRole.OWNER
    club.memberships.create(player=player, role=role)
    member_joined.send(Club, club=club, player=player)
    hub.publish_on_commit(Topic.CLUB, club.id)


def is_waiting(club: Club, player: Player | None) -> bool:
    return player is not None and club.waiting.filter(player=player).exists()


def require_can_join(club: Club, player: Player | None) -> None:
    """For someone who can see the club, and is no member. `None` would join as a new guest."""
    require_guests_allowed(player)
    if club.needs_account and not (player and player.is_account):
        raise Refusal("needs_account", gettext_noop("This club is for players with an account"))
    if player and club.bans.filter(player=player).exists():
        raise Refusal("banned", gettext_noop("The organisers have banned you from this club"))
    if club.memberships.count() >= MAX_MEMBERS:
        raise Refusal(
            "too_many", gettext_noop("This club is full: it has %(max)d members"), max=MAX_MEMBERS
        )
    if player and _count_clubs_of(player) >= MAX_CLUBS_PER_PLAYER:
        raise Refusal(
            "too_many",
            gettext_noop("You can be in at most %(max)d clubs — leave one first"),
            max=MAX_CLUBS_PER_PLAYER,
        )


@transaction.atomic
def leave(club: Club, player: Player) -> None:
    """An owner is followed by the earliest organiser, else the earliest member.

    Someone who waits for approval takes their request back.
    """
    lock(club)
    club.requests.filter(player=player).delete()
    if (role := role_in(club, player)) is None:
        return
    club.memberships.filter(player=player).delete()
    # Their link must not let them back in.
    club.invitations.filter(player=player).delete()
    member_left.send(Club, club=club, player=player)
    if (most_senior := members_of(club).first()) is None:
        # The row stays, because the club's past events refer to it.
        club.closed, club.invite = True, new_id()
        club.description = club.rules = club.webhook = ""
        club.save()
        club.invitations.all().delete()
        club.requests.all().delete()
    elif role is ClubRole.OWNER:
        club.memberships.filter(pk=most_senior.pk).update(role=ClubRole.OWNER)
    hub.publish_on_commit(Topic.CLUB, club.id)


def leave_all_clubs(player: Player) -> None:
    for club in clubs_of(player).order_by("id"):
        leave(club, player)
    player.club_bans.all().delete()
    player.club_requests.all().delete()


def lock(club: Club) -> None:
    """Reload the club, and make other changes to it wait until this transaction ends."""
    club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))


def _count_clubs_of(player: Player) -> int:
    return player.memberships.count() + player.club_requests.filter(rejected=False).count()


def _require_not_closed(club: Club) -> None:
    if club.closed:
        raise Refusal("closed", gettext_noop("A moderator has closed this club"))
