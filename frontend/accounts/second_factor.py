"""The second factor: codes from an authenticator app, with recovery codes in case it is lost."""

from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.totp import views
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _

from frontend.auth import devices
from frontend.auth.sessions import required_player, signed_in_player
from games.players.models import Player


def drop_unused_recovery_codes(player: Player) -> None:
    """The library keeps some for a passkey too, but here they only stand in for the app."""
    if not player.has_second_factor:
        Authenticator.objects.filter(user=player, type=Authenticator.Type.RECOVERY_CODES).delete()


def remove_second_factor(player: Player) -> bool:
    """For someone who has lost both the app and the codes. Returns whether they had one."""
    found, _kinds = Authenticator.objects.filter(user=player, type=Authenticator.Type.TOTP).delete()
    drop_unused_recovery_codes(player)
    return bool(found)


class TurnOn(views.ActivateTOTPView):
    template_name = "accounts/second_factor_on.html"

    def dispatch(self, request: HttpRequest) -> Any:
        if (player := signed_in_player(request)) and not player.is_account:
            messages.info(request, _("A second factor is for an account. Make one first."))
            return redirect("account")
        return super().dispatch(request)

    def form_valid(self, form: Any) -> Any:
        """The other devices signed in without it."""
        response = super().form_valid(form)
        devices.sign_out_devices(devices.other_devices(self.request, required_player(self.request)))
        return response

    def get_success_url(self) -> str:
        return reverse("mfa_view_recovery_codes")


class TurnOff(views.DeactivateTOTPView):
    template_name = "accounts/second_factor_off.html"
    success_url = reverse_lazy("account")

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        drop_unused_recovery_codes(required_player(self.request))
        return response
