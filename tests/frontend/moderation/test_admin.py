import re

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import transaction

from games.daily.attempts import start_attempt
from games.daily.days import today
from games.players.models import Player
from games.store.reading import replay
from leaderboards.moderation.models import Action, Case, Ruling
from leaderboards.moderation.reports import appeal, report_game
from leaderboards.scoring.orders import Order
from tests.support.cases import DEAL, WIN
from tests.support.jobs import check_for_cheating
from tests.support.leaderboards import daily_leaderboard
from tests.support.stored import account, daily, finish, guest, known_daily, rule

RESULTS = "/admin/results/result/"
CASES = "/admin/moderation/case/"


@pytest.fixture
def game(ann):
    known_daily()
    return finish(start_attempt(ann, autoplay=True)[0], WIN)


def act(client, action, game, **more):
    return client.post(RESULTS, {"action": action, "_selected_action": game.id} | more, follow=True)


def ranked_count():
    return daily_leaderboard(today(), Order.TIME).total()


def test_a_result_is_found_by_name_id_or_hash(admin_client, game):
    for query in ("ann", game.id, game.result.hash):
        assert f"{game.id}/change" in admin_client.get(RESULTS, {"q": query}).text
    assert game.id not in admin_client.get(RESULTS, {"q": "bob"}).text


def test_striking_asks_for_a_reason_and_touches_no_event(admin_client, admin_user, game):
    events = replay(game).events
    assert 'name="reason"' in act(admin_client, "strike", game).text
    assert "Give a reason" in act(admin_client, "strike", game, reason=" ").text
    assert ranked_count() == 1

    assert (
        "Strike the result: done for 1 of 1"
        in act(admin_client, "strike", game, reason="<b>Solver</b>").text
    )
    assert ranked_count() == 0
    assert game.id in admin_client.get(RESULTS, {"review": "struck"}).text
    assert game.id not in admin_client.get(RESULTS, {"review": "eligible"}).text
    assert "&lt;b&gt;Solver" in admin_client.get(f"{RESULTS}{game.id}/change/").text

    act(admin_client, "restore", game, reason="My mistake")
    assert ranked_count() == 1
    assert list(Ruling.objects.order_by("id").values_list("action", "moderator", "reason")) == [
        ("strike", admin_user.id, "<b>Solver</b>"),
        ("reverse", admin_user.id, "My mistake"),
    ]
    assert replay(game).events == events


def test_only_its_player_reads_why_a_result_was_struck(admin_client, client, game):
    act(admin_client, "strike", game, reason="A solver played")
    finish(start_attempt(reader := guest(), autoplay=True)[0], WIN)
    client.force_login(reader)
    page = client.get(f"/games/{game.id}/result").text
    assert "struck this result" in page
    assert "A solver played" not in page
    client.force_login(game.player)
    for own_page in (f"/games/{game.id}/result", "/daily"):
        assert "A solver played" in client.get(own_page).text


def test_todays_log_costs_the_moderator_their_attempt(admin_client, game):
    page = f"{RESULTS}{game.id}/change/"
    first_move = f"{WIN[0].card} to {WIN[0].to}"
    sealed = admin_client.get(page).text
    assert first_move not in sealed
    assert f"#{DEAL}" not in sealed
    assert admin_client.get(RESULTS, {"deal__gt": 1}).status_code == 400
    assert admin_client.get(f"{RESULTS}{game.id}/unseal/").status_code == 405

    opened = admin_client.post(f"{RESULTS}{game.id}/unseal/", follow=True).text
    assert first_move in opened
    assert f"#{DEAL}" in opened
    assert admin_client.post("/daily/attempt").status_code == 409


def test_ruling_needs_its_permission(client, game, bob):
    Player.objects.filter(pk=bob.pk).update(is_staff=True)
    client.force_login(bob)
    assert client.get(RESULTS).status_code == 403
    assert client.post(f"{RESULTS}{game.id}/unseal/").status_code == 403
    for codename, count in [("view_result", 1), ("add_ruling", 0)]:
        bob.user_permissions.add(Permission.objects.get(codename=codename))
        act(client, "strike", game, reason="Because")
        assert ranked_count() == count


def test_not_even_a_superuser_edits_a_result_or_a_ruling(admin_client, game):
    act(admin_client, "strike", game, reason="Because")
    for record in (f"{RESULTS}{game.id}", f"/admin/moderation/ruling/{Ruling.objects.get().id}"):
        for change in ("change", "delete"):
            assert admin_client.post(f"{record}/{change}/", {"post": "yes"}).status_code == 403


def test_the_other_admin_pages_open(admin_client, game, bob):
    act(admin_client, "strike", game, reason="Because")
    report_game(game, bob, "Looks odd")
    game.refresh_from_db()
    for page, text in [
        ("moderation/ruling/?q=ann", "Because"),
        ("moderation/case/?q=ann", "1 report"),
        (f"moderation/case/{game.case.id}/change/", "Looks odd"),
        ("", "1 case is waiting"),
        ("players/player/?q=bob", "Bob"),
        (f"players/player/{bob.id}/change/", "Bob"),
    ]:
        assert text in admin_client.get(f"/admin/{page}").text


@pytest.mark.parametrize(
    ("query", "status"),
    [
        (
            "kind__exact=daily&recorded_at__gte=2001-01-01T00:00Z&recorded_at__lt=2999-01-01T00:00Z&review=eligible",
            200,
        ),
        ("q=" + "word+" * 1200, 200),
        ("finished_at__year=0", 400),
        ("day__year=99999999999999999999", 400),
        ("hash__regex=(", 400),
    ],
    ids=range(5),
)
def test_a_list_accepts_only_the_filters_that_it_offers(admin_client, game, query, status):
    assert admin_client.get(f"{RESULTS}?{query}").status_code == status


def test_a_guest_is_told_that_signing_in_brings_their_games_along(client, ann):
    assert "adds its games" not in client.get("/admin/login/").text
    client.force_login(ann)
    assert "adds its games" in client.get("/admin/login/").text


def test_an_admin_cannot_give_a_name_that_is_taken(admin_client, ann, bob):
    page = f"/admin/players/player/{bob.id}/change/"
    assert "That name is taken" in admin_client.post(page, {"username": "ANN"}).text
    admin_client.post(page, {"username": "Robert", "is_active": "on"})
    assert Player.objects.get_by_natural_key("robert") == bob


def test_ten_failed_sign_ins_block_signing_in_for_five_minutes(client, admin_user, time_machine):
    def sign_in(name, password):
        return client.post("/admin/login/", {"username": name, "password": password}).status_code

    assert [sign_in("ADMIN", "wrong") for _ in range(10)] == [403] * 10
    assert sign_in("admin", "password") == 429
    assert sign_in("other", "wrong") == 403
    time_machine.move_to(admin_user.date_joined.timestamp() + 400)
    assert sign_in("admin", "password") == 302


@pytest.mark.parametrize("rulings", [["clear"], ["strike", "restore", "clear"]])
def test_a_win_that_is_too_fast_is_held_until_it_is_reviewed(
    admin_client, client, settings, ann, rulings
):
    settings.FREECELL_REVIEW_PACE = 8
    known_daily()
    game = finish(start_attempt(ann, autoplay=True)[0], WIN, 100)
    client.force_login(ann)
    for own_page in (f"/games/{game.id}/result", "/daily"):
        assert "held for review" in client.get(own_page).text
    assert game.id in admin_client.get(RESULTS, {"review": "held"}).text
    assert 'value="clear"' in admin_client.get(f"{RESULTS}{game.id}/change/").text
    for action in rulings:
        assert ranked_count() == 0
        assert "1 of 1" in act(admin_client, action, game, reason="Looked at it").text
    assert "Clear: done for 0 of 1" in act(admin_client, "clear", game, reason="Again").text
    call_command("rebuild")
    assert ranked_count() == 1
    assert "held for review" not in client.get("/daily").text


def test_the_queue_has_the_most_urgent_first_and_not_ones_own(client, settings, mod, ann, bob):
    settings.FREECELL_REVIEW_PACE = 8
    once, twice, own, closed = (daily(player) for player in (guest(), guest(), mod, guest()))
    for reported, reporter in [(once, ann), (twice, ann), (twice, bob), (own, ann), (closed, ann)]:
        report_game(reported, reporter, "Odd")
    check_for_cheating(held := daily(guest(), WIN, 10), None)
    rule(Action.CLEAR, closed, mod)
    client.force_login(mod)
    for query, games in [("", [held, twice, once]), ("?state=closed", [closed])]:
        assert [case.game for case in client.get(CASES + query).context["cl"].result_list] == games
    assert client.get(f"{CASES}{Case.objects.get(game=own).id}/change/").status_code == 302
    assert "Odd" not in client.get(f"{RESULTS}{own.id}/change/").text
    assert "cannot rule on your own case" in act(client, "strike", own, reason="Because").text


def test_a_bulk_ruling_answers_each_case_and_a_bulk_reversal_undoes_it(client, mod, bob):
    for _ in range(3):
        report_game(daily(guest()), bob, "Odd")
    client.force_login(mod)
    chosen = {"_selected_action": [case.id for case in Case.objects.all()], "reason": "A ring"}
    assert "3 of 3" in client.post(CASES, chosen | {"action": "unrank"}, follow=True).text
    assert (ranked_count(), Case.objects.filter(urgency__gt=0).count()) == (0, 0)
    chosen["_selected_action"] = [ruling.id for ruling in Ruling.objects.all()]
    client.post("/admin/moderation/ruling/", chosen | {"action": "reverse"})
    assert (ranked_count(), Ruling.objects.count()) == (3, 6)


def test_verify_again_unranks_a_changed_game_and_ranks_a_repaired_one(client, mod, game, tamper):
    client.force_login(mod)
    verify = f"{RESULTS}{game.id}/verify/"
    assert "the log is valid" in client.post(verify, follow=True).text
    tamper(game, 1, WIN[0].card, "KS")
    page = client.post(verify, follow=True).text
    assert ("does not verify" in page, "event 1" in page, ranked_count()) == (True, False, 0)
    tamper(game, 1, "KS", WIN[0].card)
    client.post(verify)
    assert ranked_count() == 1


def test_a_damage_flag_is_stored_as_parameters_and_translated_when_shown(
    client, mod, game, tamper, monkeypatch
):
    daily(mod)
    client.force_login(mod)
    tamper(game, 1, WIN[0].card, "KS")
    client.post(f"{RESULTS}{game.id}/verify/")
    assert game.cheat_flags.get().params["part"] == "log"
    page = f"{RESULTS}{game.id}/change/"
    assert re.search(r"Its log fails at event 1: .+ changed the database", client.get(page).text)
    catalog = {"Its log fails at %(detail)s": "Fehler bei %(detail)s"}
    monkeypatch.setattr("django.utils.translation.gettext", lambda text: catalog.get(text, text))
    assert "Fehler bei event 1" in client.get(page).text


def test_a_moderator_sees_no_e_mail_and_no_sealed_deal(client, mod, game):
    game.player.change(email="ann@example.org")
    client.force_login(mod)
    assert "example.org" not in client.get(f"/admin/players/player/{game.player_id}/change/").text
    for page in ("", f"{today()}/change/"):
        assert not re.search(rf"\b{DEAL}\b", client.get(f"/admin/daily/daily/{page}").text)


def test_moderators_are_appointed_and_dismissed_by_command(ann):
    with pytest.raises(CommandError, match="must set a password"):
        call_command("moderator", "ann")
    helper = account("Helper")
    for options, may_rule in [([], True), (["--dismiss"], False)]:
        call_command("moderator", "HELPER", *options)
        fresh = Player.objects.get(pk=helper.pk)
        assert (fresh.is_staff, fresh.has_perm("moderation.add_ruling")) == (may_rule, may_rule)


@pytest.mark.parametrize("chosen", ["x", "9" * 30, "\0"], ids=range(3))
def test_an_action_on_an_invalid_id_is_not_a_server_error(admin_client, chosen):
    for page in (CASES, RESULTS, "/admin/moderation/ruling/", "/admin/daily/daily/"):
        for action in ("strike", "reverse", "void"):
            form = {"action": action, "_selected_action": chosen, "reason": "Why"}
            with transaction.atomic():
                assert admin_client.post(page, form).status_code < 500


@pytest.mark.parametrize("on_a_game", [True, False])
def test_an_appeal_is_granted_from_its_case(client, mod, game, on_a_game):
    suspension = rule(Action.SUSPEND, game if on_a_game else game.player, mod)
    other = rule(Action.UNRANK, game.player, mod)
    appeal(suspension.id, game.player, "Please")
    case = Case.objects.get(urgency__gt=0)
    client.force_login(mod)
    assert "Grant the appeal" in client.get(f"{CASES}{case.id}/change/").text
    client.post(CASES, {"action": "grant", "_selected_action": case.id, "reason": "You are right"})
    reversals = Ruling.objects.filter(action=Action.REVERSE)
    assert list(reversals.values_list("reverses", "reason")) == [(suspension.id, "You are right")]
    assert (other.in_force, Case.objects.filter(urgency__gt=0).count()) == (True, 0)
    assert 'value="grant"' not in client.get(f"{CASES}{case.id}/change/").text


def test_a_row_of_the_queue_has_its_date_whether_open_or_closed(client, mod, game, bob):
    report_game(game, bob, "Odd")
    Case.objects.update(opened_at="2021-03-04T05:06Z")
    client.force_login(mod)
    assert "4 Mar 2021, 05:06" in client.get(CASES).text
    rule(Action.CLEAR, game, mod)
    assert "4 Mar 2021, 05:06" in client.get(CASES, {"state": "closed"}).text


def test_only_an_admin_finds_a_player_by_e_mail(admin_client, client, mod, ann):
    ann.change(email="hidden@example.org")
    client.force_login(mod)
    for searcher, found in [(admin_client, [ann]), (client, [])]:
        page = searcher.get("/admin/players/player/", {"q": "Hidden@example.org"})
        assert list(page.context["cl"].result_list) == found


def test_a_players_history_says_which_wins_do_not_count(admin_client, mod, game):
    rule(Action.VOID, known_daily(), mod)
    assert "won, voided" in admin_client.get(f"{RESULTS}{game.id}/change/").text
