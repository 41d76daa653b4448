"""Accounts with no password, the rules that all ways of signing in share, and staying signed in."""

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext
from django.urls import include, path

from frontend.auth.sessions import remember_sign_in_choices, sign_in
from games.players.models import Player
from games.races import rooms
from leaderboards.moderation.models import Action
from leaderboards.privacy.erasing import clear_idle_guests
from tests.support.accounts import who
from tests.support.site import PASSWORD
from tests.support.stored import known_daily, rule

DAY_S = 86_400


def sign_in_with_a_badge(request, name):
    """A way of signing in that has no form and no password."""
    player = Player.objects.get(username=name)
    remember_sign_in_choices(request)
    sign_in(request, player)
    return HttpResponse()


urlpatterns = [path("badge/<name>", sign_in_with_a_badge), path("", include("config.urls"))]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def cy(db):
    return Player.objects.create_user("Cy")


def test_accounts_made_with_no_password_are_not_cleared_away_like_guests(
    cy, ann, admin_client, later
):
    call_command("createsuperuser", "--noinput", "--username=Root", "--email=root@example.org")
    admin_client.post("/admin/players/player/add/", {"username": "Di", "usable_password": "false"})
    later(8 * DAY_S)
    clear_idle_guests()
    left = Player.objects.exclude(username="admin")
    assert {(one.username, one.is_account, one.has_usable_password()) for one in left} == {
        (name, True, False) for name in ("Cy", "Di", "Root")
    }


def test_an_account_stays_one_without_its_password_and_a_guest_becomes_one_with_it(ann):
    for password in (PASSWORD, None):
        ann.set_password(password)
        ann.save(update_fields=["password"])
        assert Player.objects.get().is_account


def test_an_account_with_no_password_is_not_asked_for_one(client, cy):
    client.get("/badge/Cy")
    page = client.get("/account").text
    assert ("Sign out" in page, "You are a guest" in page) == (True, False)
    assert 'name="current"' not in page
    client.post("/account", {"form": "password", "password": PASSWORD})
    assert who(client).check_password(PASSWORD)
    assert 'name="current"' in client.get("/account").text


def test_any_way_of_signing_in_spends_the_attempt_leaves_rooms_and_records_the_browser(client, cy):
    known_daily()
    client.post("/daily/attempt")
    room = rooms.make_room(a_guest := who(client))
    assert "would spend" in client.post("/badge/Cy", {"someone_else": "on"}).text
    assert (who(client), cy.attempts.count(), room.racers.count()) == (a_guest, 0, 1)
    client.post("/badge/Cy", {"someone_else": "on", "spend_attempt": "on"})
    assert (who(client), cy.attempts.get().game, room.racers.count()) == (cy, None, 0)
    assert cy.browsers.get().browser == a_guest.browsers.get().browser


def test_a_suspended_account_signs_in_only_to_read_and_a_deactivated_one_not_at_all(
    client, cy, mod
):
    mod.change(is_active=False)
    assert client.get("/badge/Mod").status_code == 403
    mod.change(is_active=True)
    rule(Action.SUSPEND, cy, mod)
    client.get("/badge/Cy")
    assert (who(client), client.post("/deals/1").status_code) == (cy, 403)


def test_a_guest_who_keeps_playing_keeps_their_identity_and_every_cookie(client, db, later):
    client.post("/deals/1")
    client.post("/language", {"language": "de"})
    player = who(client)
    for _ in range(3):
        later(200 * DAY_S)
        cookies = client.get("/").cookies
        ages = {name: cookie["max-age"] // DAY_S for name, cookie in cookies.items()}
        assert ages.keys() == {"sessionid", "player", "csrftoken", "django_language"}
        assert min(ages.values()) >= 364
        assert who(client) == player


def test_a_session_is_written_on_only_one_request_a_week(client, db, later):
    def writes():
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        return any(query["sql"].startswith('UPDATE "django_session"') for query in queries)

    client.post("/deals/1")
    later(6 * DAY_S)
    assert not writes()
    later(2 * DAY_S)
    assert [writes(), writes()] == [True, False]


def test_a_page_is_shown_even_if_the_session_cannot_be_renewed(client, db, later):
    def read_only(execute, sql, *more):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("The database is read-only")
        return execute(sql, *more)

    client.post("/deals/1")
    later(8 * DAY_S)
    with connection.execute_wrapper(read_only):
        assert client.get("/").status_code == 200
    assert "sessionid" in client.get("/").cookies


def test_a_visitors_language_is_renewed_too(client, db):
    client.post("/language", {"language": "de"})
    assert client.get("/").cookies["django_language"].value == "de"


def test_a_guests_cookies_outlast_a_database_that_does_not_know_them(client, db):
    with transaction.atomic():
        client.post("/deals/1")
        me, session = client.get("/api/v1/me").json(), Session.objects.get()
        player = Player.objects.get()
        transaction.set_rollback(True)
    for page in ("/", "/account", "/api/v1/me"):
        assert not {"sessionid", "player"} & {*client.get(page).cookies}
    assert client.get("/api/v1/me").status_code == 401
    player.save(), session.save()
    assert client.get("/api/v1/me").json()["id"] == me["id"]

    session.delete()
    ended = client.get("/").cookies
    assert ended["sessionid"]["max-age"] == ended["player"]["max-age"] == 0
