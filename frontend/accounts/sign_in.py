"""The sign-in page, and what all ways of signing in share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import perform_login
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from frontend.accounts.way_back import remembers_way_back, way_back
from frontend.auth.sessions import remember_sign_in_choices, signed_in_player
from frontend.http.errors import render_form_page
from frontend.http.forms import Form, as_sentence
from games.players.models import Player
from games.players.names import name_key
from games.refusal import Refusal, gettext_noop

View = Callable[..., HttpResponse]


def refusals_lead_to(page: str) -> Callable[[View], View]:
    """For a view that has no page of its own to show them on."""

    def decorate(view: View) -> View:
        @wraps(view)
        def leading(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, *args, **kwargs)
            except Refusal as refusal:
                messages.error(request, as_sentence(refusal))
                return redirect(page)

        return leading

    return decorate


def hides_player(view: View) -> View:
    """For django-allauth's views on the way to signing in, which expect nobody to be signed in.

    They would turn a guest away, or sign it out for good.
    """

    @login_not_required
    @refusals_lead_to("sign-in")
    @wraps(view)
    def hiding(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        player, request.user = request.user, (nobody := AnonymousUser())
        try:
            return view(request, *args, **kwargs)
        finally:
            if request.user is nobody:
                request.user = player

    return hiding


class SignInForm(Form):
    username = forms.CharField(max_length=254)
    password = forms.CharField(strip=False)
    someone_else = forms.BooleanField(required=False)
    spend_attempt = forms.BooleanField(required=False)


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
@remembers_way_back
def sign_in_page(request: HttpRequest, default: str = "home") -> HttpResponse:
    form = SignInForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.catching_refusals():
            player = _authenticate(request, **form.cleaned_data)
            remember_sign_in_choices(request)
            response: HttpResponse = perform_login(
                request, player, redirect_url=way_back(request, default)
            )
            return response
    context = {"form": form, "next": request.POST.get("next") or request.GET.get("next", "")}
    if default != "home":
        context["next"] = way_back(request, default)
    return render_form_page(request, "accounts/sign_in.html", context, form)


@login_not_required
def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Takes the place of the admin's own page, which would skip the second factor and the rules."""
    if request.method == "GET" and (player := signed_in_player(request)):
        if admin.site.has_permission(request):
            return redirect("admin:index")
        if player.is_staff:
            messages.warning(request, _("On this site, staff need a second factor."))
            return redirect(reverse("mfa_activate_totp"))
        if player.is_account:
            note = _("You are signed in as %(name)s, who is not a moderator.")
            messages.warning(request, note % {"name": player.username})
    return sign_in_page(request, "admin:index")


def _authenticate(request: HttpRequest, username: str, password: str, **_choices: bool) -> Player:
    """A confirmed e-mail address can stand for the name, even if someone has taken it as theirs."""
    names = [username]
    if address := EmailAddress.objects.filter(email=username.lower(), verified=True).first():
        names = list(dict.fromkeys([name_key(address.user.username), name_key(username)]))
    for name in names:
        player: Player | None = get_adapter().authenticate(
            request, username=name, password=password
        )
        if player is not None:
            return player
    raise Refusal("wrong_password", gettext_noop("That name and password do not match"))
