"""Sending mail, and recording the latest failure for the admins."""

import logging
import re
from email.utils import formataddr, parseaddr
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone

from games.players.models import MailFailure, Player
from games.site.current import site_settings

logger = logging.getLogger(__name__)

# The limit of RFC 5322.
_LONGEST_LINE = 998


class _Mail(EmailMultiAlternatives):
    def message(self, **options: Any) -> Any:
        """Python would fold a long address in a header, or encode it, and so break the link."""
        composed = super().message(**options)
        composed.policy = composed.policy.clone(max_line_length=_LONGEST_LINE)
        return composed


def can_send_mail_for(player: Player) -> bool:
    """Whether the site writes to others on their behalf. It knows at least who asked."""
    confirmed = EmailAddress.objects.filter(user=player, verified=True)
    return bool(settings.EMAIL_HOST and (player.acts_as_staff or confirmed.exists()))


def send_mail(to: str, subject: str, body: str, headers: dict[str, str] | None = None) -> bool:
    """Returns whether it went. An error page would reveal that the address has an account."""
    try:
        _compose(to, subject, body, headers).send()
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


def _compose(
    to: str, subject: str, body: str, headers: dict[str, str] | None
) -> EmailMultiAlternatives:
    """It is plain text, unless the site has a logo to show."""
    site, (name, address) = site_settings(), parseaddr(settings.DEFAULT_FROM_EMAIL)
    sender = formataddr((name or site.name, address))
    mail = _Mail(subject, body, sender, [to], headers=headers)
    if site.logo:
        context = {"site": site, "url": settings.FREECELL_URL, "paragraphs": body.split("\n\n")}
        context["links"] = re.findall(rf"^{re.escape(settings.FREECELL_URL)}/\S*$", body, re.M)
        mail.attach_alternative(render_to_string("mail.html", context), "text/html")
    return mail
