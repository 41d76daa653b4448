"""A refused form keeps what was typed, except passwords. A rate limit says how long it lasts."""

import json

import pytest
from django.test import Client

from games.players import rate_limits
from games.players.tokens import MAX_TOKENS, issue_token
from leaderboards.moderation.models import Action, Appeal, Report, Ruling
from leaderboards.moderation.reports import appeal
from tests.support.accounts import browser_of, sign_in
from tests.support.site import PASSWORD
from tests.support.stored import account, bearer, daily, rule

RESULTS = "/admin/results/result/"
TEXT, SHOWN = "My <b>own</b> words", "My &lt;b&gt;own&lt;/b&gt; words"
SECRET = "a secret of mine"


def use_up(rate_limit, *key):
    for _ in range(600):
        rate_limit.count(*key)


def assert_refused(response, status, *kept):
    assert response.status_code == status
    assert [text for text in kept if text not in response.text] == []
    assert SECRET not in response.text
    assert ("Retry-After" in response) == (status == 429)


@pytest.mark.parametrize("form", ["sign_up", "password"])
def test_a_guest_signs_up_with_a_name_and_a_password_in_one_form(ann, form):
    fields = {"form": form, "name": "Anne Marie", "password": PASSWORD}
    assert "as Anne Marie" in browser_of(ann).post("/account", fields, follow=True).text
    assert Client().login(username="anne marie", password=PASSWORD)
    ann.refresh_from_db()
    assert (ann.username, ann.is_account) == ("Anne Marie", True)


def test_a_guests_page_has_one_name_field_and_it_is_in_the_form_with_the_password(ann):
    [form] = [f for f in browser_of(ann).get("/account").text.split("<form") if 'name="name"' in f]
    assert ('name="password"' in form, "Show password" in form) == (True, True)


@pytest.mark.parametrize("is_guest", [False, True], ids=["visitor", "guest"])
@pytest.mark.parametrize(
    ("name", "password", "email", "status"),
    [
        ("BOB", SECRET, "cy@example.org", 409),
        ("Cy", "short", "cy@example.org", 400),
        ("Cy", SECRET, "cy@", 400),
    ],
)
def test_a_refused_sign_up_keeps_name_and_email_and_changes_nothing(
    ann, bob, settings, is_guest, name, password, email, status
):
    settings.EMAIL_HOST = "127.0.0.1"
    fields = {"name": name, "password": password, "email": email}
    fields["form"] = "password" if is_guest else "sign_up"
    response = browser_of(is_guest and ann).post("/account", fields)
    assert_refused(response, status, f'value="{name}"', f'value="{email}"')
    ann.refresh_from_db()
    assert (ann.username, ann.is_account, ann.email) == ("Ann", False, "")


def test_the_other_account_forms_keep_what_was_typed(bob, settings):
    settings.EMAIL_HOST = "127.0.0.1"
    client = browser_of(player := account())
    for _ in range(MAX_TOKENS):
        issue_token(player)
    for fields, status, kept in [
        ({"form": "token", "label": TEXT}, 409, SHOWN),
        ({"form": "name", "name": "BOB"}, 409, 'value="BOB"'),
        ({"form": "email", "email": "a@example.org", "current": SECRET}, 403, "a@example.org"),
        ({"form": "password", "password": SECRET, "current": SECRET}, 403, "not your current"),
        ({"form": "delete", "sure": "on", "current": SECRET}, 403, " checked"),
    ]:
        assert_refused(client.post("/account", fields), status, kept)


@pytest.mark.parametrize("page", ["/sign-in", "/admin/login/"])
def test_a_sign_in_over_the_limit_keeps_the_name(client, db, page):
    for _ in range(10):
        sign_in(client, "cy", "wrong")
    response = client.post(page, {"username": "Cy", "password": SECRET})
    assert_refused(response, 429, 'value="Cy"', "Too many failed sign-ins")


def test_every_other_form_over_its_limit_keeps_what_was_typed(ann, bob, settings):
    settings.EMAIL_HOST = "127.0.0.1"
    game = daily(bob)
    for number in range(10):
        Client().post("/password", {"email": f"{number}@example.org"})
    use_up(rate_limits.NEW_GUESTS, "127.0.0.1")
    use_up(rate_limits.REPORTS, ann.id)
    for player, page, fields, kept in [
        (None, "/password", {"email": "a@example.org"}, 'value="a@example.org"'),
        (None, "/account", {"form": "sign_up", "name": "Cy", "password": SECRET}, 'value="Cy"'),
        (ann, f"/games/{game.id}/report", {"reason": TEXT}, SHOWN),
    ]:
        assert_refused(browser_of(player).post(page, fields), 429, kept)


def test_the_eleventh_download_says_why_not_and_how_long_to_wait(ann, later):
    client = browser_of(ann)
    for _ in range(10):
        response = client.post("/account", {"form": "download"})
        assert response["Content-Disposition"].startswith("attachment")
    assert json.loads(response.getvalue())["player"]["name"] == "Ann"
    later(600)
    assert_refused(client.post("/account", {"form": "download"}), 429, "ten downloads in an hour")
    wait = int(Client(headers=bearer(ann)).get("/api/v1/me/data")["Retry-After"])
    assert 2900 < wait <= 3001
    later(wait)
    assert client.get("/api/v1/me/data").status_code == 200


def test_an_appeal_that_comes_too_late_keeps_its_text(ann, mod):
    appeal((ruling := rule(Action.SUSPEND, ann, mod)).id, ann, "From another tab")
    response = browser_of(ann).post("/inbox", {"ruling": ruling.id, "reason": TEXT})
    assert_refused(response, 409, SHOWN, "appealed once")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"action": "rename", "new_name": "BOB"}, "That name is taken"),
        ({"action": "rename", "new_name": "!!!"}, "at least one letter"),
        ({"action": "clear"}, "0 of 1"),
    ],
)
def test_a_refused_ruling_keeps_the_moderators_text(ann, bob, mod, fields, cause):
    form = {"_selected_action": daily(ann).id, "reason": TEXT} | fields
    response = browser_of(mod).post(RESULTS, form, follow=True)
    assert_refused(response, 200, cause, f"{SHOWN}</textarea>", fields.get("new_name", ""))
    assert not Ruling.objects.exists()


def test_a_partly_refused_ruling_offers_the_refused_rows_again(ann, mod):
    games = [daily(ann).id, own := daily(mod).id]
    form = {"action": "strike", "_selected_action": games, "reason": TEXT}
    response = browser_of(mod).post(RESULTS, form, follow=True)
    assert_refused(response, 200, "1 of 2", "your own case", f"{SHOWN}</textarea>")
    assert [row.pk for row in response.context["rows"]] == [own]


def test_a_form_that_is_refused_before_it_is_read_still_shows_what_was_typed(ann):
    old_tab, fields = browser_of(ann, enforce_csrf_checks=True), {"reason": TEXT, "current": SECRET}
    assert_refused(old_tab.post("/inbox", fields), 403, "CSRF", SHOWN)
    assert_refused(Client().post("/inbox", fields), 403, "has no player", SHOWN)


def test_a_ruling_sent_after_signing_out_still_shows_its_text(client, ann):
    form = {"action": "strike", "_selected_action": daily(ann).id, "reason": TEXT}
    assert_refused(client.post(RESULTS, form), 403, SHOWN, "Sign in")


def test_a_refused_deal_number_can_be_corrected(client, db):
    assert_refused(client.get("/deals", {"number": "61x7"}), 400, 'value="61x7"')


def test_a_line_break_counts_as_one_character_in_every_reason(ann, bob, mod):
    lines = ["x" * 90] * 11
    sent, stored = "\r\n".join(lines), "\n".join(lines)
    assert len(stored) == 1000
    game = daily(ann)
    browser_of(bob).post(f"/games/{game.id}/report", {"reason": sent})
    browser_of(mod).post(RESULTS, {"action": "strike", "_selected_action": game.id, "reason": sent})
    browser_of(ann).post("/inbox", {"ruling": Ruling.objects.get().id, "reason": sent})
    assert [model.objects.get().reason for model in (Report, Ruling, Appeal)] == [stored] * 3
    too_long = browser_of(bob).post(f"/games/{game.id}/report", {"reason": sent + "y"})
    assert_refused(too_long, 400, "1 to 1,000 characters", "xy</textarea>")
