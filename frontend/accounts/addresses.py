"""An account's e-mail address, which counts only once it is confirmed."""

from typing import NamedTuple

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from frontend.auth.sessions import signed_in_player
from games.players.models import Player
from games.players.rate_limits import RateLimited
from games.refusal import Malformed, gettext_noop


class Addresses(NamedTuple):
    confirmed: str
    unconfirmed: str


def addresses_of(player: Player) -> Addresses:
    """An address from `createsuperuser` or an earlier version is only on the player's own row."""
    stored = dict(EmailAddress.objects.filter(user=player).values_list("verified", "email"))
    return Addresses(stored.get(True, ""), stored.get(False, "" if stored else player.email))


def change_address(request: HttpRequest, player: Player, email: str) -> None:
    """Send a link to confirm it, until when the old one stays. An empty one removes both."""
    own = EmailAddress.objects.filter(user=player)
    if not email:
        own.delete()
        player.change(email="")
        messages.success(request, _("Your e-mail address is removed."))
    elif own.filter(email=email, verified=True).exists():
        own.filter(verified=False).delete()
        messages.success(request, _("Your e-mail address is confirmed."))
    else:
        _send_link(request, player, email)


@require_GET
def confirm_address(request: HttpRequest, key: str) -> HttpResponse:
    """Only the account itself can confirm, so a stranger who gets the link by a typo cannot."""
    confirmation, player = EmailConfirmationHMAC.from_key(key), signed_in_player(request)
    if confirmation is None:
        messages.error(request, _("That link has been used, or is over three days old."))
    elif confirmation.email_address.user != player:
        messages.info(request, _("To confirm the address, sign in to the account that gave it."))
        return redirect_to_login(request.path)
    else:
        confirmation.confirm(request)
    return redirect("account")


def _send_link(request: HttpRequest, player: Player, email: str) -> None:
    if not settings.EMAIL_HOST:
        raise Malformed(gettext_noop("This site sends no mail"))
    if not ratelimit.consume(request, action="confirm_email", key=email, user=player):
        raise RateLimited(gettext_noop("That is too many mails — try again in an hour"), 60 * 60)
    with transaction.atomic():
        EmailAddress.objects.filter(user=player, verified=False).exclude(email=email).delete()
        player.change(email=addresses_of(player).confirmed)
        address = EmailAddress.objects.add_email(request, player, email)
    address.send_confirmation(request)
    note = _("A link is on its way to %(email)s. Open it to confirm the address.")
    messages.success(request, note % {"email": email})
