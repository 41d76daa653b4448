import json
import re
from unittest.mock import patch

import pytest
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test import Client

from frontend.accounts.passwords import new_password_path
from games import log
from games.daily.attempts import start_attempt
from games.jobs.running import do_due_work
from games.players.models import Player, PlayerBrowser, Token
from games.races import rooms
from games.store.models import Game
from games.store.reading import replay
from leaderboards.moderation.models import Action
from leaderboards.moderation.reports import appeal, report_game
from leaderboards.privacy.erasing import clear_idle_guests, forget_erased_players_browsers
from leaderboards.ratings.rating import skills_of
from tests.support.accounts import (
    browser_of,
    sign_in,
    turn_on_second_factor,
    who,
    with_confirmed_address,
)
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.races import move_to, public
from tests.support.site import PASSWORD
from tests.support.stored import account, bearer, daily, finish, guest, known_daily, practice, rule


def send(client, form, **fields):
    return client.post("/account", {"form": form, **fields})


def test_a_guest_makes_an_account_and_has_their_games_on_another_device(client, db):
    client.post("/deals/1")
    player = who(client)
    assert send(client, "name", name=" Åse  Marie ").status_code == 302
    assert "too short" in send(client, "password", password="short").text
    send(client, "password", password=PASSWORD)
    phone = Client()
    assert "do not match" in sign_in(phone, "åse marie", "wrong").text
    sign_in(phone, "A\u030aSE MARIE")
    assert who(phone) == who(client) == player
    assert who(phone).games.count() == 1


def test_a_visitor_makes_an_account_and_a_refusal_leaves_nobody_behind(client, ann):
    assert send(client, "sign_up", name="ANN", password=PASSWORD).status_code == 409
    assert "too common" in send(client, "sign_up", name="Cy", password="password").text
    assert Player.objects.count() == 1
    send(client, "sign_up", name="Cy", password=PASSWORD)
    assert (who(client).username, who(client).is_account) == ("Cy", True)
    send(client, "sign_up", name="Di", password=PASSWORD)
    assert who(client).username == "Cy"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("\uff22OB", "taken"),
        ("a\u202eb", "U+202E"),
        ("a\u200bb", "U+200B"),
        ("a\U0001d159", "U+1D159"),
        ("a\0b", "U+0000"),
        ("deleted  PLAYER 1", "cannot begin"),
        ("", "1 to 32"),
    ],
    ids=range(7),
)
def test_an_invalid_or_taken_name_is_refused_with_its_cause(ann, bob, name, cause):
    response = send(browser_of(ann), "name", name=name)
    assert (cause in response.text, response.context["user"].username) == (True, "Ann")


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(db):
    player = account()
    here, there, _ = browser_of(player), browser_of(player), bearer(player)
    assert send(here, "password", current="wrong", password="queen of spades").status_code == 403
    send(here, "password", current=PASSWORD, password="queen of spades")
    assert (who(here), who(there).is_authenticated, player.tokens.count()) == (player, False, 0)


NEW_PASSWORD = "queen of spades"


def by_account_page(player, admin):
    send(browser_of(player), "password", current=PASSWORD, password=NEW_PASSWORD)


def by_own_admin_page(player, admin):
    player.change(is_staff=True)
    new = dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD)
    browser_of(player).post("/admin/password_change/", {"old_password": PASSWORD, **new})


def by_reset_link(player, admin):
    client, link = Client(), new_password_path(player)
    client.post(client.get(link).url, dict.fromkeys(["password1", "password2"], NEW_PASSWORD))


def by_command(player, admin):
    with patch("getpass.getpass", return_value=NEW_PASSWORD):
        call_command("changepassword", player.username)


@pytest.mark.parametrize(
    "change",
    [by_account_page, by_own_admin_page, by_reset_link, by_command],
)
def test_every_change_of_a_password_revokes_tokens_and_has_sockets_checked(admin_client, change):
    player = account()
    program, before = Client(headers=bearer(player)), player.changed_at
    change(player, admin_client)
    player.refresh_from_db()
    assert not player.check_password(PASSWORD)
    assert program.get("/api/v1/daily").status_code == 401
    assert player.changed_at > before


def test_a_first_password_a_stronger_hash_and_other_edits_keep_tokens(ann, admin_client, settings):
    bearer(ann)
    send(browser_of(ann), "password", password=PASSWORD)
    weak = "django.contrib.auth.hashers.MD5PasswordHasher"
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher", weak]
    Player.objects.filter(pk=ann.pk).update(password=make_password(PASSWORD, hasher="md5"))
    assert sign_in(Client(), "Ann").status_code == 302
    edit = {"username": "Anne", "is_active": "on"}
    admin_client.post(f"/admin/players/player/{ann.id}/change/", edit)
    ann.refresh_from_db()
    assert (ann.username, ann.password[:7], ann.tokens.count()) == ("Anne", "scrypt$", 1)


def test_guesses_at_a_password_are_limited_in_every_form(db):
    client = browser_of(account("Cy"))
    for _ in range(5):
        send(client, "password", current="wrong"), sign_in(Client(), "cy", "wrong")
    assert sign_in(Client(), "Cy").status_code == 429
    assert send(client, "delete", current=PASSWORD, sure="on").status_code == 429


@pytest.mark.parametrize("page", ["/sign-in", "/admin/login/"])
def test_signing_in_after_someone_else_saw_the_daily_spends_the_attempt_after_a_warning(
    client, mod, page
):
    known_daily()
    client.post("/daily/attempt")
    a_guest = who(client)
    assert "has seen today’s deal" in client.get(page).text
    assert "would spend" in sign_in(client, "Mod", page=page, someone_else="on").text
    assert (who(client), mod.attempts.count()) == (a_guest, 0)
    sign_in(client, "Mod", page=page, someone_else="on", spend_attempt="on")
    assert (who(client), mod.games.count(), a_guest.games.count()) == (mod, 0, 1)
    assert client.post("/daily/attempt").status_code == 409


def test_signing_in_spends_nothing_if_the_guest_has_not_looked_or_the_account_has_played(mod):
    (practised := Client()).post("/deals/1")
    sign_in(practised, "Mod", someone_else="on")
    assert (who(practised), mod.attempts.count()) == (mod, 0)
    game = daily(mod)
    (looked := Client()).post("/daily/attempt")
    sign_in(looked, "Mod", someone_else="on")
    assert (who(looked), mod.attempts.get().game) == (mod, game)


def test_a_browser_keeps_its_id_through_signing_out_and_a_guest_cannot_sign_out(client, mod):
    sign_in(client, "Mod", next="https://elsewhere.example/")
    send(client, "sign_out")
    client.post("/deals/1")
    assert send(client, "sign_out").status_code == 400
    assert (
        PlayerBrowser.objects.count(),
        PlayerBrowser.objects.values("browser").distinct().count(),
    ) == (
        2,
        1,
    )


def test_an_admin_makes_a_link_for_a_new_password_that_works_once(admin_client, client):
    player = account("Cy")
    bearer(player)
    assert "sends no mail" in client.get("/password").text
    chosen = {"action": "make_password_link", "_selected_action": player.id}
    [link] = re.findall(
        r"http://testserver(/password/[^<]+)",
        admin_client.post("/admin/players/player/", chosen, follow=True).text,
    )
    new = dict.fromkeys(["password1", "password2"], "queen of spades")
    client.post(client.get(link).url, new)
    assert sign_in(client, "Cy", "queen of spades").status_code == 302
    assert ("has been used" in Client().get(link).text, player.tokens.count()) == (True, 0)


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(ann, bob):
    client = browser_of(ann)
    send(client, "token", label="<b>bot</b>")
    secret = client.get("/account").context["new_token"]
    program = Client(headers={"Authorization": f"Bearer {secret}"})
    page = client.get("/account").text
    assert (secret in page + str(Token.objects.values()), "&lt;b&gt;bot" in page) == (False, True)
    for owner, status in [(bob, 200), (ann, 401)]:
        send(browser_of(owner), "revoke", digest=ann.tokens.get().digest)
        assert program.get("/api/v1/daily").status_code == status
    responses = [send(client, "token", label="one of many").status_code for _ in range(21)]
    assert responses == [302] * 20 + [409]


def test_the_download_has_all_of_a_players_data_and_nothing_that_is_held_back(ann, bob, mod):
    game = finish(practice(ann), WIN)
    report_game(game, bob, "What Bob said")
    report_game(finish(practice(bob), WIN), ann, "What Ann said")
    appeal(rule(Action.STRIKE, game, mod, "The reason").id, ann, "The appeal")
    start_attempt(ann, autoplay=True)
    data = json.loads(browser_of(ann).get("/api/v1/me/data").getvalue())
    ended, running = data["games"]
    assert (log.verify(ended["log"]).moves, running["log"]) == (len(WIN), None)
    text = json.dumps(data)
    assert all(own in text for own in ("Ann", "What Ann said", "The reason", "The appeal"))
    assert not any(other in text for other in ("Bob", bob.id, mod.id, ann.password))


def test_the_download_reads_ten_games_at_a_time_and_keeps_their_order(
    ann, tamper, django_assert_num_queries
):
    games = [practice(ann, deal) for deal in range(1, 22)]
    tamper(games[10], 0, '"deal":11', '"deal":12')
    parts = iter(browser_of(ann).get("/api/v1/me/data"))
    text = next(parts)
    with django_assert_num_queries(11):
        text += next(parts)
    exported = json.loads(text + b"".join(parts))["games"]
    assert [game["id"] for game in exported] == [game.id for game in games]
    assert [at for at, game in enumerate(exported) if "fault" in game and not game["log"]] == [10]


def test_deleting_erases_the_person_and_leaves_logs_and_ratings(
    mod, admin_client, time_machine, draws
):
    leaver, rival = account("Secret Name"), account()
    race_id, games = public(time_machine, draws, leaver, rival)
    for ms_each, game in enumerate(games, 1):
        finish(game, WIN, ms_each)
    move_to(time_machine, race_id, 300)
    admin_client.post(
        "/admin/players/player/", {"action": "make_password_link", "_selected_action": leaver.id}
    )
    appeal(rule(Action.RENAME, leaver, mod, new_name="Secret Too").id, leaver, "Secret words")
    report_game(games[1], leaver, "Secret words")
    turn_on_second_factor(with_confirmed_address(leaver, "secret@example.org"))
    SocialAccount.objects.create(user=leaver, provider="sso", uid="secret")
    club_of(rival, leaver).invitations.create(email="secret@example.org", player=leaver)
    token, open_game, before = bearer(leaver), practice(leaver), skills_of([rival.id])
    draws(DEAL)
    room = rooms.make_room(leaver)
    client, other_device = browser_of(leaver), browser_of(leaver)
    leaver.devices.update(user_agent="Secret/1.0")

    assert send(client, "delete", current=PASSWORD).status_code == 400
    assert send(client, "delete", current="wrong", sure="on").status_code == 403
    send(client, "delete", current=PASSWORD, sure="on")
    do_due_work()
    stored = [list(model.objects.values()) for model in apps.get_models()]
    assert "secret" not in str(stored).lower()
    assert {who(device).is_authenticated for device in (client, other_device)} == {False}
    assert Client(headers=token).get("/api/v1/daily").status_code == 401
    assert client.get(f"/api/v1/players/{leaver.id}").status_code == 404
    assert (Api().get(f"/games/{open_game.id}").json()["status"], room.racers.count()) == (
        "resigned",
        0,
    )
    assert log.verify(Api().get(f"/games/{games[0].id}/log").json()).moves == len(WIN)
    call_command("rebuild")
    assert skills_of([rival.id]) == before != {}
    assert [
        entry["player"]["id"] for entry in Api().get("/leaderboards/ratings").json()["entries"]
    ] == [rival.id]


def test_the_only_admin_cannot_delete_their_account(admin_client):
    assert send(admin_client, "delete", current="password", sure="on").status_code == 409


def test_guests_who_never_played_are_cleared_away_after_a_week(ann, bob, later):
    game, member, reporter, idle, host = practice(ann), account(), guest(), guest(), guest()
    report_game(game, reporter, "Odd")
    bearer(idle)
    room = rooms.make_room(host)
    later(6 * 86_400)
    rooms.join(room.id, bob)
    clear_idle_guests()
    assert Player.objects.count() == 6
    later(2 * 86_400)
    clear_idle_guests()
    assert set(Player.objects.all()) == {ann, bob, member, reporter}
    assert [racer.player for racer in room.racers.all()] == [bob]


def test_deleting_the_guest_does_not_hide_that_it_saw_the_daily(client, mod, later):
    known_daily()
    client.post("/daily/attempt")
    send(client, "delete", sure="on")
    assert "id" in replay(Game.objects.get()).events[-1]
    assert "would spend" in sign_in(client, "Mod").text
    later(2 * 86_400)
    forget_erased_players_browsers()
    assert not PlayerBrowser.objects.exists()


def test_the_delete_form_warns_that_it_can_cost_the_next_account_its_daily(ann):
    assert "next account that signs in" in browser_of(ann).get("/account").text
