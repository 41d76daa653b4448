"""Sending mail, and recording the latest failure for the admins."""

import logging
import re

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from games.players.models import MailFailure, Player

logger = logging.getLogger(__name__)


def can_send_mail_for(player: Player) -> bool:
    """Whether the site writes to others on their behalf. It knows at least who asked."""
    confirmed = EmailAddress.objects.filter(user=player, verified=True)
    return bool(settings.EMAIL_HOST and (player.acts_as_staff or confirmed.exists()))


def send_mail(to: str, subject: str, body: str) -> bool:
    """Returns whether it went. An error page would reveal that the address has an account."""
    try:
        EmailMessage(subject, body, to=[to]).send()
    except (OSError, ValueError) as error:
        # The mail server's reply may quote the address, which must not be kept after its account is
        # deleted.
        cause = re.sub(r"[^\s<'\"]+@[^\s>'\"]+", "…", f"{type(error).__name__}: {error}")
        logger.error("Could not send a mail: %s", cause)
        latest = {"failed_at": timezone.now(), "cause": cause}
        MailFailure.objects.update_or_create(pk=1, defaults=latest)
        return False
    MailFailure.objects.all().delete()
    return True
