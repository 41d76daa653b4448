"""Rulings, their reversal, and appeals."""

from contextlib import suppress
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.jobs.running import do_due_work
from games.players.accounts import rename
from games.players.models import BarredName, Player
from games.refusal import Refusal
from leaderboards.boards.models import Entry
from leaderboards.moderation import rulings
from leaderboards.moderation.effects import is_held
from leaderboards.moderation.models import (
    PENALTIES,
    RENAMES,
    SUSPENSIONS,
    Action,
    Case,
    Report,
    Ruling,
)
from leaderboards.moderation.reports import appeal, report_game
from leaderboards.results.models import Result
from tests.support.cases import WIN
from tests.support.challenges import inbox_of
from tests.support.jobs import check_for_cheating
from tests.support.leaderboards import audit, is_open, winners
from tests.support.migrations import migrate_back
from tests.support.site import PASSWORD
from tests.support.stored import (
    account,
    at_once,
    daily,
    drop_triggers,
    guest,
    known_daily,
    moderator,
    reverse,
    rule,
    solo,
)


def fresh(player):
    return Player.objects.get(pk=player.pk)


def code_of(work, *arguments, **more):
    with pytest.raises(Refusal) as refusal:
        work(*arguments, **more)
    return refusal.value.code


@pytest.fixture
def game(ann):
    return daily(ann)


@pytest.fixture
def _real_commits(committed_db):
    """Players are notified only after the commit."""


@pytest.mark.usefixtures("_real_commits")
@pytest.mark.parametrize("action", PENALTIES)
def test_a_penalty_closes_the_case_notifies_both_players_and_is_reversed_on_appeal(
    game, ann, bob, mod, action
):
    events = list(game.events.values_list("body"))
    report_game(game, bob, "Odd")
    ruling = rule(action, game, mod)
    assert (is_open(game), Report.objects.get().outcome) == (False, "upheld")
    assert (inbox_of(ann, "kind")[-1], inbox_of(bob, "kind")) == ("ruling", ["report_answered"])
    state = (winners() == [], fresh(ann).username != "Ann", fresh(ann).suspended)
    assert state == (action in ("strike", "unrank"), action in RENAMES, action in SUSPENSIONS)

    assert code_of(appeal, ruling.id, bob, "Not mine") == "not_found"
    appeal(ruling.id, ann, "It was all my own work")
    assert code_of(appeal, ruling.id, ann, "Again") == "no_appeal"
    assert is_open(game)
    reverse(ruling, mod)
    assert (is_open(game), Report.objects.get().outcome) == (False, "reversed")
    assert (winners(), fresh(ann).username, fresh(ann).suspended) == ([game], "Ann", False)
    assert list(game.events.values_list("body")) == events


def test_a_rejected_appeal_leaves_the_ruling_and_can_be_reversed_itself(ann, mod):
    ruling = rule(Action.SUSPEND, ann, mod)
    assert rule(Action.UPHOLD, ann, mod) is None
    appeal(ruling.id, ann, "Please")
    rejection = rule(Action.UPHOLD, ann, mod)
    assert (is_open(None), fresh(ann).suspended) == (False, True)
    assert code_of(appeal, rejection.id, ann, "Please!") == "no_appeal"
    reversal = reverse(rejection, mod)
    assert (is_open(None), reverse(reversal, mod)) == (True, None)


@pytest.mark.usefixtures("_real_commits")
def test_a_cleared_case_opens_again_only_for_a_new_reporter_or_a_reversal(game, ann, bob, mod):
    report_game(game, bob, "Odd")
    clearing = rule(Action.CLEAR, game, mod)
    assert (Report.objects.get().outcome, inbox_of(ann)) == ("cleared", [])
    report_game(game, bob, "Very odd")
    assert not is_open(game)
    reverse(clearing, mod)
    assert (is_open(game), Report.objects.get().outcome) == (True, "waiting")
    rule(Action.CLEAR, game, mod)
    report_game(game, guest(), "Odd")
    assert is_open(game)


def test_a_held_win_stays_in_the_queue_until_it_is_cleared_or_struck(ann, mod, settings):
    settings.FREECELL_REVIEW_PACE = 8
    check_for_cheating(game := daily(ann, WIN, 10), None)
    rule(Action.RENAME, game, mod)
    assert (is_open(game), winners()) == (True, [])
    rule(Action.CLEAR, game, mod)
    call_command("rebuild", stdout=StringIO())
    check_for_cheating(game, None)
    assert (is_open(game), winners()) == (False, [game])


@pytest.mark.parametrize("appealed", [False, True])
def test_a_held_win_is_held_again_when_its_strike_is_reversed(ann, mod, settings, appealed):
    settings.FREECELL_REVIEW_PACE = 8
    check_for_cheating(game := daily(ann, WIN, 10), None)
    strike = rule(Action.STRIKE, game, mod)
    if appealed:
        appeal(strike.id, ann, "I am that quick")
    reverse(strike, mod)
    assert (winners(), Case.objects.get().reasons) == ([], {"pace": 1})
    rule(Action.CLEAR, game, mod)
    assert (winners(), is_open(game)) == ([game], False)


@pytest.mark.parametrize("action", [Action.CLEAR, Action.STRIKE])
def test_a_win_that_was_ruled_on_before_its_cheat_check_gets_a_case_if_held_again(
    ann, mod, settings, action
):
    settings.FREECELL_REVIEW_PACE = 8
    ruling = rule(action, game := daily(ann, WIN, 10), mod)
    check_for_cheating(game, None)
    reverse(ruling, mod)
    check_for_cheating(game, None)
    assert (winners(), is_open(game)) == ([], True)


@pytest.mark.migrates
def test_an_upgrade_holds_a_win_again_that_a_reversed_strike_had_released(
    committed_db, ann, mod, settings
):
    check_for_cheating(game := daily(ann, WIN, 10), None)
    strike = rule(Action.STRIKE, game, mod)
    reverse(strike, mod)
    # As the first release left it: ranked, with its flag answered by the reversed strike.
    Case.objects.update(urgency=0)
    earlier = migrate_back("moderation", "0004_earlier_records")
    earlier.get_model("results.Result").objects.update(too_quick=True)
    earlier.get_model("moderation.Sign").objects.create(
        game_id=game.id, kind="pace", answer_id=strike.id
    )
    call_command("migrate", verbosity=0)
    do_due_work()
    check_for_cheating(game, None)
    assert (winners(), is_open(game)) == ([], True)


def test_reversing_a_strike_leaves_a_report_to_the_clearing_that_is_still_in_force(game, bob, mod):
    report_game(game, bob, "Odd")
    rule(Action.CLEAR, game, mod)
    reverse(rule(Action.STRIKE, game, mod), mod)
    assert (is_open(game), Report.objects.get().outcome) == (False, "cleared")


def test_two_renames_reversed_oldest_first_give_the_first_name_back(ann, mod):
    first, second = (rule(Action.RENAME, ann, mod, new_name=name) for name in ("One", "Two"))
    reverse(first, mod)
    assert (fresh(ann).username, code_of(guest, "Ann")) == ("Two", "name_taken")
    reverse(second, mod)
    assert (fresh(ann).username, BarredName.objects.count()) == ("Ann", 0)


def moderated_state():
    open_cases = Case.objects.filter(urgency__gt=0)
    return {
        "players": set(Player.objects.values_list("id", "username", "suspended")),
        "barred names": set(BarredName.objects.values_list("name_key")),
        "holds": set(Result.objects.filter(is_held()).values_list("game")),
        "cases": {case.game_id: (case.urgency, case.reasons) for case in open_cases},
        "leaderboards": set(Entry.objects.values_list("leaderboard", "player", "result", "value")),
    }


def rule_and_reverse_at_random(random, actions, subjects, moderator, *, appeals):
    """Makes up to 12 rulings, reverses some on the way, and then the rest in any order."""
    in_force = []
    for _ in range(12):
        action, name = random.choice(actions), random.choice(["One", "ONE", "Two", "Ann", None])
        subject = known_daily() if action == Action.VOID else random.choice(subjects)
        with suppress(Refusal):
            if ruling := rulings.rule(action, subject, moderator, "A reason", name):
                in_force.append(ruling)
                if appeals and ruling.player and random.random() < 0.5:
                    appeal(ruling.id, ruling.player, "Please")
        if in_force and random.random() < 0.25:
            reverse(in_force.pop(random.randrange(len(in_force))), moderator)
    do_due_work()
    for ruling in random.sample(in_force, len(in_force)):
        rulings.reverse(ruling, moderator, "A mistake")
    do_due_work()


@pytest.mark.parametrize(
    ("actions", "appeals"),
    [
        ([Action.RENAME], False),
        ([Action.CLEAR, *PENALTIES, Action.VOID], False),
        ([Action.CLEAR, *PENALTIES, Action.VOID, Action.UPHOLD], True),
    ],
    ids=["renames", "all rulings", "with appeals"],
)
def test_any_rulings_reversed_in_any_order_restore_the_first_state(
    ann, bob, mod, settings, actions, appeals
):
    settings.FREECELL_REVIEW_PACE = 8
    games = [daily(ann, WIN, 10), solo(ann)]
    # Or it would be held as a copy.
    settings.FREECELL_REVIEW_PACE = 0
    games.append(daily(bob))
    for game in games:
        check_for_cheating(game, None)
        report_game(game, mod, "Odd")
    first = moderated_state()
    assert first["holds"] == {(games[0].id,)}
    for seed in range(8):
        with transaction.atomic():
            subjects = [*games, ann, bob]
            rule_and_reverse_at_random(Random(seed), actions, subjects, mod, appeals=appeals)
            last = moderated_state()
            if appeals:
                # A granted appeal answers the reports and the other flags, but never a hold.
                assert "pace" in Case.objects.get(game=games[0]).reasons
                assert not any("appeal" in reasons for _, reasons in last["cases"].values())
                last["cases"] = first["cases"]
            assert last == first, f"seed {seed}"
            transaction.set_rollback(True)


def test_nobody_rules_on_their_own_case_and_only_an_admin_penalizes_staff(mod, admin_user):
    own, colleague = daily(mod), moderator()
    strike = rule(Action.STRIKE, own, colleague)
    assert code_of(reverse, strike, mod) == code_of(rule, Action.CLEAR, own, mod) == "own_case"
    for action in (Action.SUSPEND, Action.RENAME):
        assert code_of(rule, action, admin_user, mod) == "outranked"
    assert code_of(reverse, rule(Action.SUSPEND, mod, admin_user), colleague) == "outranked"
    assert not fresh(mod).has_perm("moderation.add_ruling")


def test_a_name_that_was_taken_away_is_barred_and_still_signs_its_player_in(client, bob, mod):
    rude = account("Rude")
    assert code_of(rule, Action.RENAME, rude, mod, new_name="BOB") == "name_taken"
    assert not Ruling.objects.exists()
    ruling = rule(Action.RENAME, rude, mod, new_name="Plain")
    for player in (fresh(rude), bob):
        assert code_of(rename, player, " \uff52UDE ") == "name_taken"
    assert code_of(guest, "Rude") == "name_taken"
    assert client.login(username="rude", password=PASSWORD)
    rename(fresh(rude), "Own choice")
    reverse(ruling, mod)
    assert (fresh(rude).username, guest("Rude").username) == ("Own choice", "Rude")


@pytest.mark.parametrize("action", [Action.CLEAR, Action.STRIKE])
def test_a_ruling_in_mid_game_does_not_release_the_win_that_follows(
    ann, bob, mod, settings, action
):
    settings.FREECELL_REVIEW_PACE = 8
    report_game(daily(ann, WIN[:1], 10), bob, "The name")
    ruling = rule(action, ann.games.get(), mod)
    if action == Action.STRIKE:
        reverse(ruling, mod)
    check_for_cheating(game := daily(ann, WIN[1:], 10), None)
    assert (winners(), is_open(game)) == ([], True)


def test_a_penalty_in_force_answers_later_reports_and_overrules_a_clearing(game, ann, bob, mod):
    report_game(game, bob, "Odd")
    rule(Action.CLEAR, game, mod)
    strike = rule(Action.STRIKE, game, mod)
    report_game(game, guest(), "Odd too")
    assert rule(Action.CLEAR, game, mod) is None
    assert rule(Action.STRIKE, game, mod) == strike
    assert report_game(game, bob, "Other words").reason == "Odd"
    assert (is_open(game), {one.outcome for one in Report.objects.all()}) == (False, {"upheld"})


@pytest.mark.parametrize("action", [Action.RENAME, Action.SUSPEND])
def test_a_rename_or_suspension_leaves_the_games_flags_unanswered(game, mod, action):
    check_for_cheating(game, None)
    rule(action, game, mod)
    assert Case.objects.get().reasons == {"even_timing": 1}


def test_a_damaged_games_case_is_open_until_repaired_and_reopens_on_new_damage(game, client, mod):
    client.force_login(game.player)
    for _ in range(2):
        Result.objects.update(time_ms=1)
        audit()
        assert (rule(Action.CLEAR, game, mod), is_open(game)) == (None, True)
        assert "is damaged" in client.get("/inbox").text
        call_command("rebuild", stdout=StringIO())
        rule(Action.CLEAR, game, mod)
        assert not is_open(game)


def test_the_database_refuses_any_change_to_the_audit_log(game, mod):
    rule(Action.STRIKE, game, mod)
    for statement in ("UPDATE moderation_ruling SET reason = ''", "DELETE FROM moderation_ruling"):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            connection.cursor().execute(statement)


def test_moderators_who_rule_at_once_make_one_ruling(committed_db, game, mod):
    at_once(lambda: rule(Action.STRIKE, game, mod))
    assert Ruling.objects.count() == 1


@pytest.mark.migrates
def test_rulings_reports_and_results_from_before_cases_are_carried_over(committed_db, game, bob):
    drop_triggers()
    executor = MigrationExecutor(connection)
    executor.migrate([("moderation", "0002_holds"), ("standings", None)])
    earlier = executor.loader.project_state(("moderation", "0002_holds")).apps
    facts = {"game_id": game.id, "reason": "Odd"}
    rulings = earlier.get_model("moderation.Ruling").objects
    strike = rulings.create(action="strike", moderator_id=bob.id, **facts)
    rulings.create(action="restore", reverses=strike, moderator_id=bob.id, **facts)
    earlier.get_model("moderation.Report").objects.create(reporter_id=bob.id, **facts)
    executor.loader.build_graph()
    executor.migrate(executor.loader.graph.leaf_nodes())
    do_due_work()
    assert [ruling.action for ruling in game.player.rulings.order_by("id")] == ["strike", "reverse"]
    assert (winners(), is_open(game)) == ([game], True)
