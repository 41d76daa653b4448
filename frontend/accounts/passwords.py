"""Getting a new password, by a link from a mail or from an admin."""

from http import HTTPStatus
from typing import Any

from allauth.account import forms, views
from allauth.account.models import EmailAddress
from django.conf import settings
from django.urls import reverse, reverse_lazy

from frontend.http.forms import Form
from games.players.accounts import hash_password
from games.players.models import Player
from games.players.rate_limits import RateLimited
from games.refusal import Malformed, gettext_noop


class ForgottenPasswordForm(Form, forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """Only a confirmed address gets a link: any other may be mistyped, and a stranger's."""
        email: str = self.cleaned_data["email"].lower()
        self.users = [one for one in EmailAddress.objects.get_users_for(email) if one.is_active]
        return email


class ForgottenPassword(views.PasswordResetView):
    """The response does not reveal whether an account has that e-mail address."""

    form_class = ForgottenPasswordForm
    template_name = "accounts/forgotten_password.html"

    def form_valid(self, form: ForgottenPasswordForm) -> Any:
        with form.catching_refusals():
            if not settings.EMAIL_HOST:
                raise Malformed(gettext_noop("This site sends no mail"))
            if (response := super().form_valid(form)).status_code != HTTPStatus.TOO_MANY_REQUESTS:
                return response
            message = gettext_noop(
                "You have asked for ten reset mails in an hour — try again later"
            )
            raise RateLimited(message, 60 * 60)
        return self.form_invalid(form)

    def get_success_url(self) -> str:
        return f"{reverse('forgotten-password')}?sent"

    def get_context_data(self, **context: Any) -> Any:
        state = {"has_mail": bool(settings.EMAIL_HOST), "sent": "sent" in self.request.GET}
        return super().get_context_data(**context, **state)


class NewPasswordForm(forms.ResetPasswordKeyForm):
    """The view saves it in a transaction, and so the slow hashing is done before."""

    def clean(self) -> Any:
        fields = super().clean()
        if not self.errors:
            self.hashed = hash_password(fields["password1"])
        return fields

    def save(self) -> None:
        self.user.change(password=self.hashed)


class NewPassword(views.PasswordResetFromKeyView):
    form_class = NewPasswordForm
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("sign-in")


def new_password_path(player: Player) -> str:
    """It works once, and expires after a day."""
    key = forms.default_token_generator.make_token(player)
    return reverse("account_reset_password_from_key", args=[player.id, key])
