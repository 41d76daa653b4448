"""Making a club, and what its organisers can do."""

from enum import StrEnum

from django.db import transaction

from games.activity.recording import record
from games.clubs import membership, webhooks
from games.clubs.models import Club, ClubRole, JoinRequest
from games.clubs.titles import clean_description, clean_rules
from games.infra.pubsub import Topic, hub
from games.jobs.queue import enqueue
from games.log.fields import is_id
from games.players.ids import new_id
from games.players.locking import lock_player
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.players.words import refuse_blocked_words
from games.refusal import Malformed, Refusal, excerpt, gettext_noop, refusal_from

MAX_OWNED_CLUBS = 10

MEMBER_CHANGED = "member_changed"
"""The kind of activity."""

_NEW_CLUBS = RateLimit(
    "clubs",
    "200/hour",
    gettext_noop("This IP address has made 200 clubs in an hour — try again later"),
)
_TEST_MESSAGES = RateLimit(
    "webhook-tests",
    "10/hour",
    gettext_noop("You have sent ten test messages in an hour — try again later"),
)


class MemberAction(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    REMOVE = "remove"
    BAN = "ban"
    UNBAN = "unban"
    MAKE_ORGANISER = "make_organiser"
    MAKE_MEMBER = "make_member"
    MAKE_OWNER = "make_owner"


_NEW_ROLES = {
    MemberAction.MAKE_ORGANISER: ClubRole.ORGANISER,
    MemberAction.MAKE_MEMBER: ClubRole.MEMBER,
    MemberAction.MAKE_OWNER: ClubRole.OWNER,
}


def make_club(
    owner: Player,
    ip_address: str,
    name: str,
    description: str = "",
    rules: str = "",
    **switches: bool,
) -> Club:
    """The `switches` are `private`, `needs_account` and `needs_approval`."""
    club = Club(**switches)
    club.set_name(name)
    _set_texts(club, description, rules)
    _NEW_CLUBS.check(ip_address)
    with transaction.atomic():
        # Lock the player, so that simultaneous requests cannot pass the limit together.
        lock_player(owner.pk)
        if owner.memberships.filter(role=ClubRole.OWNER).count() >= MAX_OWNED_CLUBS:
            raise Refusal(
                "too_many",
                gettext_noop("You can own at most %(max)d clubs — hand one over or leave it first"),
                max=MAX_OWNED_CLUBS,
            )
        club.save(force_insert=True)
        membership.join(club, owner, club.invite)
    _NEW_CLUBS.count(ip_address)
    return club


@transaction.atomic
def edit_club(
    club: Club,
    organiser: Player,
    *,
    name: str | None = None,
    description: str | None = None,
    rules: str | None = None,
    webhook: str | None = None,
    **switches: bool | None,
) -> None:
    """A field that is `None` stays as it is. Those who are members already stay too."""
    lock_for(club, organiser)
    if name is not None:
        club.set_name(name)
    _set_texts(club, description, rules)
    for switch, on in switches.items():
        if on is not None:
            setattr(club, switch, on)
    if webhook is not None and webhook != club.webhook:
        club.webhook, club.webhook_error = webhooks.clean_webhook(webhook), ""
        club.webhook_stopped = False
        webhooks.retry_now(club.id)
    club.save()
    hub.publish_on_commit(Topic.CLUB, club.id)


@transaction.atomic
def replace_invitation(club: Club, organiser: Player) -> None:
    lock_for(club, organiser)
    club.invite = new_id()
    club.save()


def send_test_message(club: Club, organiser: Player, webhook: str = "") -> None:
    """An address that is given is saved first, so that the test goes to it."""
    membership.require_organiser(club, organiser)
    if webhook:
        edit_club(club, organiser, webhook=webhook)
    if not club.webhook:
        raise Malformed(gettext_noop("This club has no webhook yet — save one first"))
    _TEST_MESSAGES.spend(organiser.id)
    enqueue(webhooks.SEND_TEST, club.id)


@transaction.atomic
def act_on_member(club: Club, organiser: Player, player_id: str, action: MemberAction) -> None:
    """Only the owner changes roles, or acts on an organiser. A ban also rejects a request."""
    lock_for(club, organiser)
    if not is_id(player_id):
        raise Malformed(gettext_noop("%(text)s is not a player's id"), text=excerpt(player_id))
    if action is MemberAction.UNBAN:
        club.bans.filter(player=player_id).delete()
        return
    request = club.waiting.filter(player=player_id).first()
    if action in (MemberAction.APPROVE, MemberAction.REJECT) or (
        request and action is MemberAction.BAN
    ):
        _answer(club, request, action)
        return
    if (member := club.memberships.filter(player=player_id).first()) is None:
        raise Refusal("not_found", gettext_noop("That player is not a member of this club"))
    if member.role == ClubRole.OWNER:
        raise Refusal("not_allowed", gettext_noop("The owner must hand the club over first"))
    needs_owner = action in _NEW_ROLES or member.role == ClubRole.ORGANISER
    if needs_owner and membership.role_in(club, organiser) is not ClubRole.OWNER:
        raise Refusal("not_allowed", gettext_noop("Only the club's owner can do that"))
    if action is MemberAction.MAKE_OWNER:
        club.memberships.filter(role=ClubRole.OWNER).update(role=ClubRole.ORGANISER)
    if action in _NEW_ROLES:
        club.memberships.filter(pk=member.pk).update(role=_NEW_ROLES[action])
    else:
        membership.leave(club, member.player)
    if action is MemberAction.BAN:
        club.bans.create(player=member.player)
    # The other roles can be switched to and fro, which would be a way to pester someone.
    if action in (MemberAction.MAKE_OWNER, MemberAction.REMOVE, MemberAction.BAN):
        record(MEMBER_CHANGED, readers=[player_id], club=club.id, action=action)


def _set_texts(club: Club, description: str | None, rules: str | None) -> None:
    """A text from before one of its words was blocked can stay."""
    texts = [("description", description, clean_description), ("rules", rules, clean_rules)]
    for field, typed, clean in texts:
        if typed is not None and (text := clean(typed)) != getattr(club, field):
            refuse_blocked_words(text)
            setattr(club, field, text)


def _answer(club: Club, request: JoinRequest | None, action: MemberAction) -> None:
    if request is None:
        raise Refusal("not_found", gettext_noop("That player is not waiting to join this club"))
    club.requests.filter(pk=request.pk).update(rejected=True)
    if action is MemberAction.BAN:
        club.bans.create(player=request.player)
    elif action is MemberAction.APPROVE:
        # The usual refusals are worded for the player.
        if refusal_from(membership.require_can_join, club, request.player):
            raise Refusal(
                "not_allowed",
                gettext_noop(
                    "That player needs an account, is in too many clubs, or the club is full"
                ),
            )
        membership.admit(club, request.player)


def lock_for(club: Club, organiser: Player) -> None:
    membership.lock(club)
    membership.require_organiser(club, organiser)
