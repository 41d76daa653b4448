"""Mail about what a player has chosen. It goes only to a confirmed address."""

from collections.abc import Collection

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.inbox.models import ItemKind, MailChoice
from games.inbox.news import Line
from games.inbox.reading import worded
from games.jobs.handlers import Failure, Work
from games.players.mail import send_mail
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Malformed, Refusal, excerpt, gettext_noop, refusal_from

MAIL_ITEM = "mail_item"
"""Its key is the player's id, and its detail the activity's."""
RETRY_AFTER_S = (60, 600, 3600)

STREAK_ENDING = "streak_ending"
"""A reminder that only comes by mail, since whoever reads the inbox is on the site already."""
CHOICES = (*ItemKind.values, STREAK_ENDING)

_MAX_SUBJECT_LENGTH = 120
_SIGNER_SALT = "stop-mail"
# Nobody reads this refusal: the rest of the day's items are in the inbox alone.
_MAILS = RateLimit("inbox-mail", "20/day", "")


def address_of(player: Player) -> str | None:
    confirmed = EmailAddress.objects.filter(user=player, verified=True).order_by("-primary")
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def chosen_by(player: Player) -> list[str]:
    chosen = set(player.mail_choices.values_list("kind", flat=True))
    return [kind for kind in CHOICES if kind in chosen]


@transaction.atomic
def choose(player: Player, kinds: Collection[str]) -> None:
    """These replace the earlier choices. An account with no language gets the present one."""
    if unknown := [kind for kind in kinds if kind not in CHOICES]:
        raise Malformed(
            gettext_noop("%(text)s is not a kind of mail: choose from %(kinds)s"),
            text=excerpt(unknown[0]),
            kinds=", ".join(CHOICES),
        )
    if kinds and not settings.EMAIL_HOST:
        raise Refusal("not_allowed", gettext_noop("This site sends no mail"))
    if kinds and not address_of(player):
        raise Refusal("not_allowed", gettext_noop("Confirm your own e-mail address first"))
    player.mail_choices.exclude(kind__in=kinds).delete()
    new = [MailChoice(player=player, kind=kind) for kind in set(kinds)]
    MailChoice.objects.bulk_create(new, ignore_conflicts=True)
    if kinds:
        Player.objects.filter(pk=player.pk, language="").update(language=translation.get_language())


def those_who_chose(kind: str, among: Collection[str] | None = None) -> list[str]:
    if not settings.EMAIL_HOST:
        return []
    rows = MailChoice.objects.filter(kind=kind)
    rows = rows if among is None else rows.filter(player__in=among)
    return list(rows.values_list("player_id", flat=True))


def player_to_stop(code: str) -> Player:
    """The code is in each mail. It lets whoever has it stop the mail, and nothing else."""
    try:
        return Player.objects.get(pk=signing.Signer(salt=_SIGNER_SALT).unsign(code))
    except (signing.BadSignature, Player.DoesNotExist, UnicodeError):
        raise Refusal(
            "not_found",
            gettext_noop("This link is not complete — sign in, and stop the mail in your inbox"),
        ) from None


def in_language_of(player: Player) -> translation.override:
    return translation.override(player.language or settings.LANGUAGE_CODE)


def mail_item(work: Work) -> None:
    for player in Player.objects.filter(pk=work.key):
        with in_language_of(player):
            for item in worded(player, player.inbox.filter(activity=int(work.details[0]))):
                send_if_chosen(player, item.kind, Line(item.text, item.path), work)


def send_if_chosen(player: Player, kind: str, line: Line, work: Work) -> None:
    """For a job that is retried after `RETRY_AFTER_S`. After that, the admin shows the failure."""
    address = address_of(player)
    if not (address and player.is_active and those_who_chose(kind, [player.id])):
        return
    if refusal_from(_MAILS.check, player.id):
        return
    code = signing.Signer(salt=_SIGNER_SALT).sign(player.id)
    stop = settings.FREECELL_URL + reverse("stop-mail", args=[code])
    subject = Truncator(" ".join(line.text.split())).chars(_MAX_SUBJECT_LENGTH)
    footer = _("You asked for this mail. To get no more, open this link:")
    body = "\n\n".join([line.text, settings.FREECELL_URL + line.path, footer, stop])
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    if send_mail(address, subject, body, headers):
        _MAILS.count(player.id)
    elif work.tries < len(RETRY_AFTER_S):
        raise Failure("The mail was not sent")
