"""Signing in, and getting a new password."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin
from django.contrib.auth import views
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.tokens import default_token_generator
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from frontend.accounts.sign_in_forms import AdminSignInForm, ForgottenPasswordForm, SignInForm
from frontend.accounts.way_back import go_back, remembers_way_back
from frontend.auth.sessions import sign_in
from frontend.http.errors import mark_refused
from frontend.http.handler import client_ip
from games.infra.request_slots import release_request_slot
from games.players.models import Player
from games.players.rate_limits import RESET_MAILS


@method_decorator(remembers_way_back, "dispatch")
class SignIn(views.LoginView):  # noqa: TID251
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    next_page = "home"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        assert isinstance(form, SignInForm)
        with form.catching_refusals():
            sign_in(self.request, form.get_user(), spend_attempt=form.cleaned_data["spend_attempt"])
            return go_back(self.request, self.get_default_redirect_url())
        return self.form_invalid(form)


class AdminSignIn(SignIn):
    """Takes the place of the admin's own page, which would skip the rules of signing in."""

    form_class = AdminSignInForm
    template_name = "admin/sign_in.html"
    next_page = "admin:index"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if admin.site.has_permission(request):
            return redirect("admin:index")
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        request = self.request
        page = {"title": _("Sign in"), "username": request.user.get_username()}
        context = super().get_context_data(**admin.site.each_context(request), **page, **context)
        return context | {"next": self.get_success_url()}


class NewPassword(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("sign-in")
    success_message = _("Your password is changed. Sign in with it.")


@require_http_methods(["GET", "HEAD", "POST"])
def forgotten_password(request: HttpRequest) -> HttpResponse:
    """The response does not reveal whether an account has that e-mail address."""
    has_mail = bool(settings.EMAIL_HOST)
    form = ForgottenPasswordForm(request.POST if request.method == "POST" and has_mail else None)
    if form.is_valid():
        with form.catching_refusals():
            _mail_link(request, form)
            return redirect(f"{request.path}?sent")
    context = {"form": form, "has_mail": has_mail, "sent": "sent" in request.GET}
    page = render(request, "accounts/forgotten_password.html", context)
    return mark_refused(page, form.refusal) if form.refusal else page


def _mail_link(request: HttpRequest, form: ForgottenPasswordForm) -> None:
    RESET_MAILS.spend(client_ip(request))
    RESET_MAILS.spend(form.cleaned_data["email"].casefold())
    site = urlsplit(settings.FREECELL_URL)
    release_request_slot()
    form.save(
        domain_override=site.netloc,
        use_https=site.scheme == "https",
        subject_template_name="accounts/reset_subject.txt",
        email_template_name="accounts/reset_mail.txt",
    )


def new_password_link(request: HttpRequest, player: Player) -> str:
    """The link works once, and expires after a day."""
    key = [urlsafe_base64_encode(player.id.encode()), default_token_generator.make_token(player)]
    return request.build_absolute_uri(reverse("new-password", args=key))
