"""An e-mail address counts only once its account has confirmed it."""

import re

import pytest
from django.core import mail
from django.test import Client

from tests.support.accounts import browser_of, sign_in, who, with_confirmed_address
from tests.support.site import PASSWORD
from tests.support.stored import account


@pytest.fixture(autouse=True)
def _has_mail(db, settings):
    settings.EMAIL_HOST, settings.FREECELL_URL = "localhost", "https://cards.example"


def last_link():
    return re.search(r"https://cards.example(/\S+)", mail.outbox.pop().body)[1]


def give(client, email):
    return client.post(
        "/account", {"form": "email", "email": email, "current": PASSWORD}, follow=True
    )


def gets_password_links(email):
    mail.outbox.clear()
    Client().post("/password", {"email": email})
    return [one.to for one in mail.outbox] == [[email.lower()]]


def test_a_stranger_who_gets_the_link_by_a_typo_gains_nothing(client):
    fields = {"form": "sign_up", "name": "Cy", "password": PASSWORD, "email": "typo@example.org"}
    assert "is not confirmed" in client.post("/account", fields, follow=True).text
    link = last_link()
    for stranger in (Client(), browser_of(account())):
        assert stranger.get(link).url.startswith("/sign-in")
    assert not gets_password_links("typo@example.org")
    assert sign_in(Client(), "typo@example.org").status_code == 403
    give(client, "Cy@example.org")
    right = last_link()
    assert "has been used" in client.get(link, follow=True).text
    assert "address is confirmed" in client.get(right, follow=True).text
    assert gets_password_links("CY@example.org")
    assert sign_in(Client(), "CY@example.org").status_code == 302


def test_a_link_that_is_opened_in_another_browser_confirms_after_signing_in(client):
    give(browser_of(account("Cy")), "cy@example.org")
    client.get(last_link(), follow=True)
    assert "address is confirmed" in client.get(sign_in(client, "Cy").url, follow=True).text


def test_the_old_address_stays_until_the_new_one_is_confirmed_and_none_after_removing():
    client = browser_of(with_confirmed_address(account(), "old@example.org"))
    give(client, "new@example.org")
    link = last_link()
    assert [gets_password_links(f"{one}@example.org") for one in ("old", "new")] == [True, False]
    client.get(link)
    assert [gets_password_links(f"{one}@example.org") for one in ("old", "new")] == [False, True]
    give(client, "")
    assert (gets_password_links("new@example.org"), who(client).email) == (False, "")


def test_an_address_from_an_earlier_version_is_shown_and_can_be_confirmed():
    (player := account()).change(email="Cy@example.org")
    client = browser_of(player)
    assert 'value="Cy@example.org"' in client.get("/account").text
    assert not gets_password_links("cy@example.org")
    give(client, "Cy@example.org")
    client.get(last_link())
    assert gets_password_links("cy@example.org")


def test_an_address_belongs_to_one_account_and_its_mails_are_limited():
    with_confirmed_address(account(), "cy@example.org")
    give(client := browser_of(account()), "cy@example.org")
    assert "Another account has confirmed" in client.get(last_link(), follow=True).text
    statuses = [give(client, f"{number}@example.org").status_code for number in range(10)]
    assert (statuses, len(mail.outbox)) == ([200] * 9 + [429], 9)


def test_a_password_link_does_not_sign_the_browsers_guest_out(ann):
    with_confirmed_address(account("Cy"), "cy@example.org")
    assert gets_password_links("cy@example.org")
    client = browser_of(ann)
    new = dict.fromkeys(["password1", "password2"], "queen of spades")
    assert "Sign in with it" in client.post(client.get(last_link()).url, new, follow=True).text
    assert (who(client), sign_in(client, "Cy", "queen of spades").status_code) == (ann, 302)


def test_taking_an_address_as_a_name_locks_neither_player_out():
    cy, namesake = (
        with_confirmed_address(account("Cy"), "cy@example.org"),
        account("cy@example.org"),
    )
    namesake.set_password("queen of spades")
    namesake.save()
    for password, player in ((PASSWORD, cy), ("queen of spades", namesake)):
        sign_in(client := Client(), "cy@example.org", password)
        assert who(client) == player
