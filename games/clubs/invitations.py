"""A club's roster: a personal invitation for each person on it, and who has accepted."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.clubs import membership
from games.clubs.models import INVITATION_LASTS, Club, Invitation
from games.clubs.organising import lock_for
from games.clubs.rosters import Person
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.log.fields import is_id
from games.players.ids import new_id
from games.players.mail import can_send_mail_for, send_mail
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Refusal, gettext_noop

MAIL_INVITATION = "mail_invitation"
"""Its key is the invitation's code, and its detail the language."""

MAILS_PER_DAY = 200
_MAILS = RateLimit(
    "invitations",
    f"{MAILS_PER_DAY}/day",
    gettext_noop("The site sends 200 invitations a day for you — send the rest tomorrow"),
)


@transaction.atomic
def invite(club: Club, organiser: Player, people: Sequence[Person]) -> int:
    """Returns how many got a new link. An address keeps its link unless that has expired."""
    lock_for(club, organiser)
    listed = club.invitations.filter(email__in=[one.email for one in people])
    listed.filter(player=None, made_at__lt=timezone.now() - INVITATION_LASTS).delete()
    known = set(listed.values_list("email", flat=True))
    new = [one for one in people if one.email not in known]
    if club.invitations.count() + len(new) > membership.MAX_MEMBERS:
        raise Refusal(
            "too_many",
            gettext_noop("A roster has at most %(max)d people"),
            max=membership.MAX_MEMBERS,
        )
    Invitation.objects.bulk_create(
        Invitation(club=club, name=one.name, email=one.email, made_by=organiser) for one in new
    )
    return len(new)


@transaction.atomic
def withdraw(club: Club, organiser: Player, code: str) -> None:
    lock_for(club, organiser)
    club.invitations.filter(code=code).delete()


@transaction.atomic
def renew(club: Club, organiser: Player, code: str) -> None:
    """The old link stops working."""
    lock_for(club, organiser)
    fresh = {"code": new_id(), "made_at": timezone.now(), "made_by": organiser, "mailed": False}
    club.invitations.filter(code=code, player=None).update(**fresh)


def roster_of(club: Club) -> QuerySet[Invitation]:
    return club.invitations.select_related("player").order_by("id")


def open_invitations(club: Club) -> QuerySet[Invitation]:
    return club.invitations.filter(player=None, made_at__gte=timezone.now() - INVITATION_LASTS)


def mail_invitations(club: Club, organiser: Player, ip_address: str) -> None:
    """Queue a mail for each open one that has had none. A refusal leaves those before it queued."""
    membership.require_organiser(club, organiser)
    if not can_send_mail_for(organiser):
        raise Refusal("not_allowed", gettext_noop("Confirm your own e-mail address first"))
    codes = []
    try:
        for code in open_invitations(club).filter(mailed=False).values_list("code", flat=True):
            _MAILS.check(ip_address)
            _MAILS.spend(organiser.id)
            _MAILS.count(ip_address)
            codes.append(code)
    finally:
        with transaction.atomic():
            lock_for(club, organiser)
            unsent = club.invitations.filter(code__in=codes, mailed=False)
            language = translation.get_language()
            enqueue(MAIL_INVITATION, *unsent.values_list("code", flat=True), detail=language)
            unsent.update(mailed=True)


def send_invitation(work: Work) -> None:
    """If the mail fails, the roster shows it as not sent."""
    for invitation in Invitation.objects.filter(code=work.key, player=None, club__closed=False):
        context = {"invitation": invitation, "site": settings.FREECELL_URL}
        with translation.override(work.details[0]):
            subject, _, body = render_to_string("clubs/invitation.txt", context).partition("\n\n")
        if not send_mail(invitation.email, subject, body):
            Invitation.objects.filter(pk=invitation.pk).update(mailed=False)


def find_invitation(code: str) -> Invitation:
    """Raises `not_found` unless it is still open, or has been accepted."""
    found = (
        Invitation.objects.select_related("club").filter(code=code if is_id(code) else "").first()
    )
    if found is None or found.club.closed or not (found.is_open or found.player_id):
        raise Refusal(
            "not_found",
            gettext_noop("This invitation has expired or was withdrawn — ask for a new one"),
        )
    return found


def can_bring_newcomers(organiser: Player | None) -> bool:
    """Whether their invitations make accounts.

    With single sign-on, the provider says who is a member, and only staff can add to that.
    """
    is_guarded = settings.FREECELL_MEMBERS_ONLY and settings.FREECELL_OIDC_ISSUER
    return not is_guarded or bool(organiser and organiser.acts_as_staff)


@transaction.atomic
def accept(invitation: Invitation, player: Player) -> None:
    """A member can accept one too, which shows the organisers who they are."""
    membership.lock(club := invitation.club)
    if not open_invitations(club).filter(code=invitation.code).update(player=player):
        if not club.invitations.filter(code=invitation.code, player=player).exists():
            raise used_invitation()
    elif not membership.is_member(club, player):
        membership.admit(club, player)


def used_invitation() -> Refusal:
    return Refusal(
        "not_allowed", gettext_noop("This invitation has been used. If that was you, sign in")
    )
