"""Single sign-on, against a real provider program on loopback."""

import runpy
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from games.players.models import Player
from tests.support.accounts import (
    browser_of,
    code_from_app,
    sign_in,
    turn_on_second_factor,
    who,
    with_confirmed_address,
)
from tests.support.programs import ROOT, free_port
from tests.support.sign_on import running_provider
from tests.support.stored import account, solo

CY = {"name": "Cy Young", "email": "cy@example.org", "email_verified": True}


@pytest.fixture(scope="module")
def running():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def configure(settings, monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        for name, value in runpy.run_path(str(ROOT / "config" / "settings.py")).items():
            if name.startswith(("FREECELL_OIDC", "SOCIALACCOUNT")):
                setattr(settings, name, value)

    return read


@pytest.fixture
def provider(db, running, configure):
    configure(**running.settings)
    return running


def sign_on(provider, client, subject="cy", start="/sign-in/sso", form=None, **claims):
    """Returns the page that the browser ends on."""
    provider.add_user(subject, **claims or CY)
    return client.get(provider.answer(client.post(start, form).url, sub=subject), follow=True)


def test_a_newcomer_gets_one_account_with_their_name_and_goes_on_their_way(provider, ann):
    game, client = solo(ann), browser_of(ann)
    page = sign_on(provider, client, form={"next": "/clubs"})
    player = who(client)
    assert (player.username, player.email, player.is_account) == ("Cy Young", CY["email"], True)
    assert (page.request["PATH_INFO"], player.games.get()) == ("/clubs", game)
    sign_on(provider, laptop := Client(), **CY | {"email": "new@example.org"})
    assert who(laptop) == player
    assert player.socialaccount_set.get().extra_data == {}


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"name": "ANN"}, "ANN 2"),
        ({"given_name": "Åse", "family_name": "Li"}, "Åse Li"),
        ({"email": "di@example.org"}, "di"),
        ({"name": "x" * 99}, "x" * 32),
    ],
)
def test_the_name_comes_from_the_provider_and_is_never_an_address(
    provider, ann, client, claims, name
):
    sign_on(provider, client, **claims)
    assert who(client).username == name


def test_a_name_that_cannot_be_used_is_replaced(provider, client):
    sign_on(provider, client, name="\u202e!")
    assert who(client).username.isalnum()


@pytest.mark.parametrize("verified_there", [True, False, None])
@pytest.mark.parametrize("confirmed_here", [True, False])
def test_it_joins_an_account_only_by_an_address_that_both_have_verified(
    provider, client, verified_there, confirmed_here
):
    known = with_confirmed_address(account(), CY["email"])
    EmailAddress.objects.update(verified=confirmed_here)
    claims = {
        name: one
        for name, one in (CY | {"email_verified": verified_there}).items()
        if one is not None
    }
    sign_on(provider, client, **claims)
    assert (who(client).is_account, who(client) == known) == (
        True,
        bool(verified_there and confirmed_here),
    )
    assert sign_in(Client(), known.username).status_code == 302


def test_someone_who_is_given_an_old_address_or_subject_does_not_get_its_account(
    provider, configure
):
    sign_on(provider, first := Client())
    sign_on(provider, successor := Client(), "another")
    with running_provider() as other:
        configure(**other.settings)
        sign_on(other, elsewhere := Client(), name="Cy Old")
    assert len({who(client).id for client in (first, successor, elsewhere)}) == 3


def test_an_account_connects_it_and_is_still_asked_for_its_second_factor(provider, client):
    player = account("Root")
    sign_in(client, "Root")
    assert "single sign-on for this account" in sign_on(provider, client, start="/account/sso").text
    turn_on_second_factor(player)
    phone = Client()
    assert "authenticator app" in sign_on(provider, phone).text
    assert not who(phone).is_authenticated
    phone.post("/sign-in/code", {"code": code_from_app()})
    assert who(phone) == player


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"email": "cy@example.org.example.com"}, "only for addresses at example.org"),
        ({"email": "cy@notexample.org"}, "only for addresses at example.org"),
        ({"email": None}, "only for addresses at example.org"),
        ({"email_verified": False}, "Verify your address"),
    ],
)
def test_a_wrong_domain_is_refused_and_the_guest_stays(provider, configure, ann, claims, cause):
    configure(FREECELL_OIDC_DOMAINS="@Example.org")
    client = browser_of(ann)
    assert cause in sign_on(provider, client, **CY | claims).text
    assert (who(client), Player.objects.count()) == (ann, 1)
    sign_on(provider, client, **CY | {"email": "cy@EXAMPLE.org"})
    assert who(client).is_account


def test_a_refusal_at_the_provider_leads_back_to_the_sign_in_page(provider, ann):
    client = browser_of(ann)
    start = client.post("/sign-in/sso").url
    back = provider.answer(start, action="deny")
    # The program leaves out the state, which a real provider sends back.
    state = parse_qs(urlsplit(start).query)["state"][0]
    for url in (back, f"{back}&state={state}"):
        assert "did not sign you in" in client.get(url, follow=True).text
    assert who(client) == ann


def test_a_code_works_once_and_only_in_the_browser_that_asked(provider, client):
    provider.add_user("cy", **CY)
    back = provider.answer(client.post("/sign-in/sso").url, sub="cy")
    thief = Client()
    assert "has been used or has expired" in thief.get(back, follow=True).text
    client.get(back)
    state = parse_qs(urlsplit(thief.post("/sign-in/sso").url).query)["state"][0]
    code = parse_qs(urlsplit(back).query)["code"][0]
    again = thief.get("/sign-in/sso/callback", {"code": code, "state": state}, follow=True)
    assert "refused this" in again.text
    assert (who(client).is_account, who(thief).is_authenticated) == (True, False)


def test_a_provider_that_is_down_is_named_and_passwords_still_work(db, configure, client, caplog):
    with running_provider() as provider:
        configure(**provider.settings)
        back = provider.answer(client.post("/sign-in/sso").url, sub="cy")
    assert "cannot be reached" in client.get(back, follow=True).text
    configure(FREECELL_OIDC_ISSUER=f"http://127.0.0.1:{free_port()}")
    assert "cannot be reached" in client.post("/sign-in/sso", follow=True).text
    assert "FREECELL_OIDC_ISSUER" in caplog.text
    assert sign_in(client, account().username).status_code == 302


def test_a_closed_account_stays_closed(provider, client):
    sign_on(provider, Client())
    Player.objects.update(is_active=False)
    assert "account is closed" in sign_on(provider, client).text


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"FREECELL_OIDC_ISSUER": "https://id.example"}, "needs FREECELL_OIDC_CLIENT_ID and"),
        ({"FREECELL_OIDC_DOMAINS": "example.org"}, "needs FREECELL_OIDC_ISSUER"),
        ({"FREECELL_OIDC_ISSUER": "http://id.example"}, "must be an https:// URL"),
        ({"FREECELL_OIDC_ISSUER": "http://localhost.example"}, "must be an https:// URL"),
    ],
)
def test_half_a_configuration_is_named(configure, variables, cause):
    with pytest.raises(ImproperlyConfigured, match=cause):
        configure(**variables)
