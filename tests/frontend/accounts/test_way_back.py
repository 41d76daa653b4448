"""Signing in or up ends where the visitor was going, and reloading after a form repeats nothing."""

import re
from html import unescape

import pytest
from django.contrib.admin.models import LogEntry
from django.core import mail

from tests.support.accounts import with_confirmed_address
from tests.support.clubs import club_of
from tests.support.site import PASSWORD
from tests.support.stored import account
from tests.support.tournaments import new_set

THERE = "/leaderboards/solo?variant=seahaven"
SITE = "http://testserver"


def sign_in(client):
    account("Cy")
    client.post("/sign-in", {"username": "Cy", "password": "mistyped"})
    return client.post("/sign-in", {"username": "Cy", "password": PASSWORD, "next": ""})


def sign_up(client):
    client.get("/account", headers={"Referer": f"{SITE}/sign-in"})
    return client.post("/account", {"form": "sign_up", "name": "Cy", "password": PASSWORD})


def change_the_language_first(client):
    client.post("/language", {"language": "de"}, headers={"Referer": f"{SITE}/sign-in"})
    client.get("/sign-in", headers={"Referer": f"{SITE}/sign-in"})
    return sign_in(client)


def get_a_new_password_first(client):
    client.get("/password", headers={"Referer": f"{SITE}/sign-in"})
    client.get("/sign-in", headers={"Referer": f"{SITE}/password/MQ/set-password"})
    return sign_in(client)


@pytest.mark.parametrize(
    "way", [sign_in, sign_up, change_the_language_first, get_a_new_password_first]
)
@pytest.mark.parametrize("page", ["/sign-in", "/account"])
@pytest.mark.parametrize(
    "told", [{"data": {"next": THERE}}, {"headers": {"Referer": SITE + THERE}}]
)
def test_every_way_to_an_account_ends_where_it_began_and_only_once(client, db, way, page, told):
    client.get(page, **told)
    assert way(client).url == THERE
    assert client.post("/sign-in", {"username": "Cy", "password": PASSWORD}).url == "/"


@pytest.mark.parametrize(
    "elsewhere",
    ["https://other.example/", "//other.example/", f"{SITE}//other.example/", "http://["],
)
def test_the_way_back_never_leaves_the_site(client, db, elsewhere):
    client.get("/sign-in", {"next": elsewhere})
    client.get("/sign-in", headers={"Referer": elsewhere})
    assert sign_in(client).url == "/"


def test_a_way_back_that_was_abandoned_is_not_used_later(client, db):
    client.get("/sign-in", {"next": THERE})
    client.get("/sign-in")
    assert sign_in(client).url == "/"


def test_a_form_refused_for_want_of_a_player_leads_back_to_its_page(client, db):
    refused = client.post("/inbox", headers={"Referer": SITE + THERE})
    [link] = re.findall(
        r'href="(/sign-in[^"]+)"[^>]*>Sign in</a>\s*<a class="button"', refused.text
    )
    client.get(unescape(link))
    assert sign_in(client).url == THERE
    assert refused["Referrer-Policy"] == "strict-origin"


def reload(client, response):
    """As a browser does it: the last request again."""
    assert response.request["REQUEST_METHOD"] == "GET"
    return client.get(response.wsgi_request.get_full_path())


def test_reloading_makes_no_second_token_and_does_not_show_the_first_again(client, ann):
    client.force_login(ann)
    page = client.post("/account", {"form": "token", "label": "Bot"}, follow=True)
    assert (secret := page.context["new_token"]) in page.text
    assert (secret in reload(client, page).text, ann.tokens.count()) == (False, 1)


def test_a_new_token_is_shown_only_to_its_player(client, ann, bob):
    client.force_login(ann)
    client.post("/account", {"form": "token", "label": "Bot"})
    client.force_login(bob)
    assert 'id="new-token"' not in client.get("/account").text


def test_reloading_sends_no_second_mail(client, db, settings):
    settings.EMAIL_HOST, settings.FREECELL_URL = "localhost", SITE
    with_confirmed_address(account(), "cy@example.org")
    page = client.post("/password", {"email": "cy@example.org"}, follow=True)
    assert ("on its way" in reload(client, page).text, len(mail.outbox)) == (True, 1)


def test_reloading_makes_no_second_password_link(admin_client, ann):
    chosen = {"action": "make_password_link", "_selected_action": ann.id}
    page = admin_client.post("/admin/players/player/", chosen, follow=True)
    assert f"{SITE}/password/" in page.text
    assert f"{SITE}/password/" not in reload(admin_client, page).text
    assert LogEntry.objects.count() == 1


@pytest.mark.parametrize("page", ["clubs", "tournaments"])
def test_an_invitation_is_kept_through_a_taken_name_a_language_and_signing_in(client, ann, page):
    def link(response, pattern):
        return unescape(re.search(pattern, response.text)[1])

    club = club_of(ann, private=True)
    target = club if page == "clubs" else new_set(ann, club=club)
    invitation = f"/{page}/{target.id}?invite={club.invite}"
    action = link(client.get(invitation), rf'method="post" action="(/{page}/[^"]+)"')
    refused = client.post(action, {"name": "Ann", "invite": club.invite})
    assert "name is taken" in refused.text
    in_german = client.post("/language", {"language": "de"}, headers={"Referer": SITE + action})
    assert in_german.url == SITE + invitation
    client.get(link(refused, r'href="([^"]+)">Sign in first'))
    assert sign_in(client).url == invitation
    assert client.get(invitation).status_code == 200
