"""An account's devices, and what follows it from one to another."""

import json
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from games.players.models import Device
from tests.support.accounts import browser_of, sign_in, who
from tests.support.site import PASSWORD
from tests.support.stored import account

PHONE = "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"
AS_A_PAGE = {"Accept": "text/html"}


@pytest.fixture
def cy(db):
    return account("Cy")


def signed_in(**options):
    sign_in(client := Client(**options), "Cy")
    return client


def listed(client):
    return re.findall(
        r'name="device" value="(\d+)">\s*<span>([^<]+) <', client.get("/account").text
    )


def test_a_device_is_listed_and_only_its_account_signs_it_out(cy):
    phone, laptop, tablet = signed_in(headers={"User-Agent": PHONE}), signed_in(), signed_in()
    (_, unknown), (device, name) = listed(laptop)
    assert (name, unknown) == ("Firefox Mobile on Android", "Unknown browser")
    for client, stays in ((browser_of(account()), True), (laptop, False)):
        client.post("/account", {"form": "devices", "device": device})
        assert who(phone).is_authenticated == stays
    laptop.post("/account", {"form": "devices"})
    assert (who(laptop), who(tablet).is_authenticated, listed(laptop)) == (cy, False, [])


def test_the_list_follows_signing_up_signing_out_and_a_new_password(ann):
    first = browser_of(ann)
    first.post("/account", {"form": "sign_up", "name": "Cy", "password": PASSWORD})
    second, third = signed_in(), signed_in()
    third.post("/account", {"form": "sign_out"})
    assert len(listed(second)) == 1
    first.post("/account", {"form": "password", "current": PASSWORD, "password": "queen of spades"})
    assert ann.devices.get().session_id == first.session.session_key


def test_an_upgrade_lists_the_sessions_that_accounts_have_already(cy, ann):
    old, _ = signed_in(), browser_of(ann)
    Device.objects.all().delete()
    import_module("games.players.migrations.0012_list_devices").list_devices(apps, None)
    assert list(Device.objects.values_list("player", "session")) == [
        (cy.id, old.session.session_key)
    ]


def test_the_language_follows_the_account_from_the_next_page_on(cy):
    phone, laptop = signed_in(), signed_in()
    laptop.post("/language", {"language": "de"})
    assert '<html lang="de"' in phone.get("/", headers=AS_A_PAGE).text
    assert phone.cookies["django_language"].value == "de"
    phone.post("/language", {"language": "fr"})
    assert '<html lang="fr"' in laptop.get("/", headers=AS_A_PAGE).text


@pytest.mark.parametrize(
    "body", ["[]", '{"felt": "\\"><b>"}', '{"felt": {}}', json.dumps(dict.fromkeys(range(31), "a"))]
)
def test_only_a_few_words_are_stored_as_settings(cy, body):
    client = signed_in()
    client.post("/account/settings", '{"felt": "blue"}', "application/json")
    assert client.post("/account/settings", body, "application/json").status_code == 400
    assert 'data-settings="{&quot;felt&quot;:&quot;blue&quot;}"' in signed_in().get("/").text
