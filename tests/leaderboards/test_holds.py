"""A hold is a ruling by the site. It is decided once, when the win is first recorded."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from games.daily.attempts import start_attempt
from games.jobs.running import do_due_work
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Quarantine
from leaderboards.moderation.effects import held_among
from leaderboards.moderation.models import Action, Case, Ruling
from leaderboards.privacy.erasing import clear_idle_guests, erase
from leaderboards.privacy.exporting import personal_data
from leaderboards.results.models import Result
from tests.support.cases import WIN
from tests.support.jobs import record_pending_results
from tests.support.leaderboards import audit, is_open, winners
from tests.support.migrations import migrate_back
from tests.support.stored import daily, guest, known_daily, play, reverse, rule


@pytest.fixture(autouse=True)
def _review_pace(settings):
    settings.FREECELL_REVIEW_PACE = 8


def rebuild():
    call_command("rebuild", stdout=StringIO())


def unrecorded_win(player, ms_each):
    known_daily()
    return play(start_attempt(player, autoplay=True)[0], WIN, ms_each)


@pytest.mark.parametrize("repair", [rebuild, audit])
@pytest.mark.parametrize("shells_pace", [0, 0.1])
@pytest.mark.parametrize("results", ["kept", "lost", "waiting"])
def test_a_repair_holds_and_releases_nothing_whatever_the_shells_pace(
    ann, bob, settings, repair, shells_pace, results
):
    fast, honest = unrecorded_win(ann, 10), unrecorded_win(bob, 1000)
    if results != "waiting":
        do_due_work()
    if results == "lost":
        Result.objects.all().delete()
    settings.FREECELL_REVIEW_PACE = shells_pace
    repair()
    do_due_work()
    assert (held_among([fast.id, honest.id]), winners()) == ({fast.id}, [honest])


def test_a_win_is_held_even_if_its_log_is_damaged_before_it_is_recorded(ann, tamper):
    fast = unrecorded_win(ann, 10)
    tamper(fast, 9, '"at_ms":90', '"at_ms":89')
    do_due_work()
    assert Quarantine.objects.get().game == fast
    tamper(fast, 9, '"at_ms":89', '"at_ms":90')
    rebuild()
    assert (Result.objects.count(), winners(), is_open(fast)) == (1, [], True)


def test_the_hold_and_its_case_commit_with_the_result(ann):
    fast = unrecorded_win(ann, 10)
    record_pending_results()
    assert [*Ruling.objects.values_list("action", "game", "player", "moderator")] == [
        ("hold", fast.id, ann.id, None)
    ]
    assert [*Case.objects.values_list("urgency", "reasons")] == [(200, {"pace": 1})]


def test_a_win_that_is_struck_before_it_is_recorded_is_held_only_once_that_is_reversed(ann, mod):
    fast = unrecorded_win(ann, 10)
    strike = rule(Action.STRIKE, fast, mod)
    assert (held_among([fast.id]), is_open(fast)) == (set(), False)
    reverse(strike, mod)
    assert (held_among([fast.id]), is_open(fast)) == ({fast.id}, True)


def test_a_hold_is_neither_reversed_nor_appealed(ann, mod):
    daily(ann, WIN, 10)
    hold = Ruling.objects.get()
    with pytest.raises(Refusal, match="cleared or struck"):
        reverse(hold, mod)
    assert not hold.can_be_appealed


def test_the_audit_log_shows_a_hold_with_its_cause_and_the_player_gets_one_notice(client, ann, mod):
    fast = daily(ann, WIN, 10)
    client.force_login(ann)
    assert client.get("/inbox").text.count('class="notice"') == 1
    client.force_login(mod)
    log = client.get("/admin/moderation/ruling/").text
    assert all(text in log for text in ("Hold for review", "The site", "Too fast", 'alt="True"'))
    case = client.get(f"/admin/moderation/case/{fast.case.id}/change/").text
    assert ("by the site" in case, "Reverse…" in case) == (True, False)
    rule(Action.CLEAR, fast, mod)
    assert 'alt="False"' in client.get("/admin/moderation/ruling/?action__exact=hold").text


def test_a_hold_is_exported_outlasts_erasure_and_keeps_no_other_guest(ann, bob, later):
    fast = daily(ann, WIN, 10)
    [exported] = json.loads("".join(personal_data(ann)))["rulings"]
    assert (exported["action"], exported["game"]) == ("hold", fast.id)
    erase(ann)
    later(8 * 86_400)
    clear_idle_guests()
    assert ([*Player.objects.all()], held_among([fast.id])) == ([ann], {fast.id})


@pytest.mark.migrates
def test_an_upgrade_keeps_each_hold_and_its_review(committed_db, mod, settings):
    settings.FREECELL_REVIEW_PACE = 0
    held, cleared, honest = (daily(guest(), WIN, ms_each) for ms_each in (10, 20, 1000))
    clearing = Ruling.objects.create(
        action=Action.CLEAR, game=cleared, player=cleared.player, moderator=mod, reason="Fine"
    )
    waiting = unrecorded_win(guest(), 10)
    earlier = migrate_back("moderation", "0007_flag_params")
    earlier.get_model("results.Result").objects.exclude(pk=honest.pk).update(too_fast=True)
    settings.FREECELL_REVIEW_PACE = 8
    call_command("migrate", verbosity=0)

    settings.FREECELL_REVIEW_PACE = 0
    rebuild()
    assert winners() == [cleared, honest]
    assert dict(Case.objects.values_list("game", "urgency")) == {held.id: 200, waiting.id: 200}
    assert held.cheat_flags.get().params == waiting.cheat_flags.get().params
    reverse(clearing, mod)
    assert (winners(), is_open(cleared)) == ([honest], True)
