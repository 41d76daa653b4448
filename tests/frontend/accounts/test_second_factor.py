import re

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client

from games.site.models import SiteSettings
from tests.support.accounts import browser_of, code_from_app, sign_in, turn_on_second_factor, who
from tests.support.api import Api
from tests.support.clubs import club_of
from tests.support.site import PASSWORD
from tests.support.stored import account, solo
from tests.support.tournaments import new_set, play_next


@pytest.fixture
def cy(db):
    return turn_on_second_factor(account("Cy"))


def give_code(client, code):
    return client.post("/sign-in/code", {"code": code})


def test_turning_it_on_gives_recovery_codes_that_work_once_and_signs_other_devices_out(client, db):
    other = browser_of(player := account("Cy"))
    sign_in(client, "Cy")
    key = re.search(r'id="secret"[^>]*>(\w+)', client.get("/account/second-factor").text)[1]
    assert "code is wrong" in client.post("/account/second-factor", {"code": "000000"}).text
    page = client.post("/account/second-factor", {"code": code_from_app(key)}, follow=True)
    codes = re.findall(r"<code>(\d{8})</code>", page.text)
    assert (len(codes), who(client), who(other).is_authenticated) == (10, player, False)
    for works in (True, False):
        sign_in(phone := Client(), "Cy")
        give_code(phone, codes[0])
        assert who(phone).is_authenticated == works


@pytest.mark.parametrize("page", ["/sign-in", "/admin/login/"])
def test_a_password_alone_gives_nothing_and_a_code_works_once(client, cy, ann, page):
    game, code = solo(ann), code_from_app()
    client.force_login(ann)
    assert sign_in(client, "Cy", page=page, next="/clubs").url == "/sign-in/code"
    assert "code is wrong" in give_code(client, "000000").text
    assert (who(client), cy.games.count()) == (ann, 0)
    assert give_code(client, f"{code[:3]} {code[3:]}").url == "/clubs"
    assert (who(client), cy.games.get()) == (cy, game)
    sign_in(thief := Client(), "Cy")
    assert "code is wrong" in give_code(thief, code).text


def test_what_the_form_said_about_the_guest_lasts_through_the_code(cy, ann):
    solo(ann)
    sign_in(client := browser_of(ann), "Cy", someone_else="on")
    give_code(client, code_from_app())
    assert (who(client), cy.games.count()) == (cy, 0)


def test_guesses_are_limited_from_all_addresses_together_even_if_the_cache_overflows(cy):
    for number in range(11):
        sign_in(client := Client(REMOTE_ADDR=f"192.0.2.{number}"), "Cy")
        answer = give_code(client, "000000" if number < 10 else code_from_app())
        cache.set_many(dict.fromkeys(map(str, range(2500)), 1) if number == 9 else {})
    assert "Too many wrong tries" in answer.text


def test_wrong_passwords_from_one_address_do_not_lock_the_player_out_at_another(db):
    account("Cy")
    for _ in range(10):
        sign_in(Client(REMOTE_ADDR="192.0.2.1"), "Cy", "wrong")
    assert sign_in(Client(), "Cy").status_code == 302


def test_a_session_alone_cannot_turn_it_off_or_read_the_codes(cy, later):
    sign_in(client := Client(), "Cy")
    give_code(client, code_from_app())
    later(11 * 60)
    # Proving to be someone else must not do.
    sign_in(client, turn_on_second_factor(account()).username)
    asked = client.post("/account/second-factor/off")
    assert (asked.url.partition("?")[0], cy.has_second_factor) == ("/account/prove", True)
    assert "Confirm that it is you" in client.get(asked.url).text
    client.post(asked.url, {"password": PASSWORD})
    assert not cy.authenticator_set.exists()


def test_once_it_is_required_staff_without_one_have_no_powers(admin_client, mod, ann):
    private = play_next(new_set(ann, club=club_of(ann, private=True)), ann)
    client, program = browser_of(mod), Api(mod)

    def powers():
        pages = [client.get(path).status_code for path in ("/admin/moderation/case/", "/podiums")]
        return [
            status == 200 for status in [*pages, program.get(f"/games/{private.id}").status_code]
        ]

    assert powers() == [True] * 3
    form = {"name": "Aces", "staff_need_second_factor": "on"}
    admin_client.post("/admin/site/sitesettings/1/change/", form)
    assert (SiteSettings.load().staff_need_second_factor, powers()) == (True, [False] * 3)
    assert "staff need a second factor" in client.get("/admin/", follow=True).text
    turn_on_second_factor(mod)
    assert powers() == [True] * 3


def test_an_admin_or_the_operator_lets_someone_who_lost_it_back_in(cy, admin_client, capsys):
    chosen = {"action": "remove_second_factor", "_selected_action": cy.id}
    admin_client.post("/admin/players/player/", chosen)
    assert sign_in(Client(), "Cy").url == "/"
    turn_on_second_factor(cy)
    call_command("recover", "cy")
    link = capsys.readouterr().out.split()[-1]
    assert ("For <bdi>Cy" in Client().get(link, follow=True).text, cy.has_second_factor) == (
        True,
        False,
    )
