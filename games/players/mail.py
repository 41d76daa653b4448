"""Sending mail, and recording the latest failure for the admins."""

import logging
import re

from django.core.mail import EmailMessage
from django.utils import timezone

from games.players.models import MailFailure

logger = logging.getLogger(__name__)


def send_mail(to: str, subject: str, body: str) -> None:
    """Never raises: an error page would tell a stranger that the address has an account."""
    try:
        EmailMessage(subject, body, to=[to]).send()
    except (OSError, ValueError) as error:
        # The mail server's reply may quote the address, which must not be kept after its account is
        # deleted.
        cause = re.sub(r"[^\s<'\"]+@[^\s>'\"]+", "…", f"{type(error).__name__}: {error}")
        logger.error("Could not send a mail: %s", cause)
        latest = {"failed_at": timezone.now(), "cause": cause}
        MailFailure.objects.update_or_create(pk=1, defaults=latest)
    else:
        MailFailure.objects.all().delete()
