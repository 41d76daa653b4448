"""Passkeys, which sign in by themselves, with no name or password."""

from collections.abc import Callable
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn import views
from allauth.socialaccount.models import SocialAccount
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _

from frontend.accounts.addresses import change_address
from frontend.accounts.second_factor import drop_unused_recovery_codes
from frontend.accounts.way_back import forget_way_back, way_back
from frontend.auth.sessions import note_proof, remember_sign_in_choices, required_player
from frontend.http.forms import as_sentence
from games.players.accounts import clean_email, rename
from games.players.models import Player
from games.refusal import Refusal, gettext_noop

MAX_PASSKEYS = 20


def passkeys_work(request: HttpRequest) -> bool:
    """Browsers make them only for a host name, and only with HTTPS unless that is localhost."""
    host = request.get_host().partition(":")[0]
    is_name = host[-1].isalpha()
    return is_name and (request.is_secure() or host.rpartition(".")[2] == "localhost")


def passkeys_of(player: Player) -> QuerySet[Any]:
    found: QuerySet[Any] = Authenticator.objects.filter(
        user=player, type=Authenticator.Type.WEBAUTHN
    )
    return found.order_by("pk")


def _not_accepted() -> Refusal:
    return Refusal("malformed", gettext_noop("That passkey was not accepted here"))


def _rename(player: Player, name: str) -> None:
    if name != player.username:
        player.require_not_suspended()
        rename(player, name)


class AddPasskey(views.AddWebAuthnView):
    """A GET gives a script what it needs to make one. A guest's first makes it an account."""

    def get(self, request: HttpRequest) -> HttpResponse:
        if not get_adapter().is_ajax(request):
            return redirect("account")
        if passkeys_of(required_player(request)).count() >= MAX_PASSKEYS:
            raise Refusal("too_many", gettext_noop("You have 20 passkeys — remove one first"))
        return JsonResponse(self.get_context_data()["js_data"])

    def get_form_kwargs(self) -> Any:
        """The `name` in a guest's form is their own. The passkey is named after the device."""
        data = {"credential": self.request.POST.get("credential"), "passwordless": True}
        return super().get_form_kwargs() | {"data": data if self.request.POST else None}

    def form_valid(self, form: Any) -> HttpResponse:
        super().form_valid(form)
        drop_unused_recovery_codes(player := required_player(self.request))
        if player.is_account:
            messages.success(self.request, _("Your passkey is saved."))
            return redirect("account")
        player.change(is_account=True)
        note_proof(self.request)
        messages.success(self.request, _("You have an account now. Your passkey signs you in."))
        if not all([self._keep("name", _rename), self._keep("email", self._set_address)]):
            return redirect("account")
        return forget_way_back(redirect(way_back(self.request, "account")))

    def _keep(self, field: str, save: Callable[[Player, str], None]) -> bool:
        """Save another field of a guest's form. Returns false if it was refused."""
        try:
            if typed := self.request.POST.get(field):
                save(required_player(self.request), typed)
        except Refusal as refusal:
            messages.error(self.request, f"“{typed}”: {as_sentence(refusal)}")
            return False
        return True

    def _set_address(self, player: Player, typed: str) -> None:
        change_address(self.request, player, clean_email(typed))

    def get_success_url(self) -> str:
        return reverse("account")

    def form_invalid(self, form: Any) -> HttpResponse:
        messages.error(self.request, as_sentence(_not_accepted()))
        return redirect("account")


class RemovePasskey(views.RemoveWebAuthnView):
    http_method_names = ["post"]
    success_url = reverse_lazy("account")

    def form_valid(self, form: Any) -> Any:
        player = required_player(self.request)
        has_other_way = (
            player.has_usable_password()
            or passkeys_of(player).count() > 1
            or SocialAccount.objects.filter(user=player).exists()
        )
        if has_other_way:
            return super().form_valid(form)
        note = _("That passkey is your only way to sign in. Set a password or add another first.")
        messages.error(self.request, note)
        return redirect("account")


class SignInWithPasskey(views.LoginWebAuthnView):
    def form_valid(self, form: Any) -> Any:
        remember_sign_in_choices(self.request)
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        raise _not_accepted()


class ProveWithPasskey(views.ReauthenticateWebAuthnView):
    template_name = "accounts/prove.html"

    def form_invalid(self, form: Any) -> Any:
        messages.error(self.request, as_sentence(_not_accepted()))
        return redirect(self.passthrough_next_url(self.request.path))
