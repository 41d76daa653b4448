"""Signing in and its steps, through Django's test client."""

import time
from base64 import b32decode

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.test import Client

from tests.support.site import PASSWORD

APP_KEY = "A" * 32


def browser_of(player, **options):
    client = Client(**options)
    if player:
        client.force_login(player)
    return client


def sign_in(client, name, password=PASSWORD, page="/sign-in", **more):
    return client.post(page, {"username": name, "password": password, **more})


def who(client):
    """The browser's player, or an anonymous user."""
    return client.get("/sign-in").context["user"]


def with_confirmed_address(player, email):
    EmailAddress.objects.create(user=player, email=email, verified=True, primary=True)
    player.change(email=email)
    return player


def turn_on_second_factor(player):
    Authenticator.objects.create(user=player, type="totp", data={"secret": APP_KEY})
    return player


def code_from_app(key=APP_KEY):
    return TOTP(b32decode(key), 6, SHA1(), 30).generate(time.time()).decode()
