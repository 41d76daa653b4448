"""Renaming and closing a club, a series or a competition, which are rulings."""

import json
from io import StringIO
from itertools import permutations

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command
from django.db import transaction
from django.forms import modelform_factory

from frontend.tournaments.admin import SeriesForm
from games.clubs import membership
from games.clubs.models import Club
from games.competitions.models import Competition
from games.races import rooms
from games.races.models import Race
from games.refusal import Refusal
from games.tournaments.models import Repeat, Series
from games.tournaments.series import create_site_series
from leaderboards.moderation import rulings
from leaderboards.moderation.models import Action, Ruling
from leaderboards.privacy.erasing import erase
from leaderboards.privacy.exporting import personal_data
from tests.support.clubs import club_of
from tests.support.leaderboards import audit
from tests.support.migrations import migrate_back
from tests.support.races import room_with
from tests.support.stored import reverse, rule
from tests.support.tournaments import new_set

MAKERS = {
    "club": lambda owner: club_of(owner, name="Rude"),
    "race": lambda owner: Race.objects.get(pk=room_with(owner, name="Rude")),
    "tournament": lambda owner: new_set(owner, name="Rude"),
    "series": lambda owner: new_set(owner, name="Rude", repeat=Repeat.DAILY).series,
}
LISTS = {"club": "clubs/club", "series": "tournaments/series"}
UNTOUCHED = ("Rude", "", False, "")


def columns(row):
    row.refresh_from_db()
    return row.name, row.former_name, row.closed, row.moderator_reason


@pytest.mark.parametrize("kind", MAKERS)
def test_each_decision_is_in_the_audit_log_and_a_rebuild_restores_it(client, ann, mod, kind):
    row = MAKERS[kind](ann)
    client.force_login(mod)

    def act(action, **more):
        form = {"action": action, "_selected_action": row.pk, "reason": f"Why {action}", **more}
        path = f"/admin/{LISTS.get(kind, 'competitions/competition')}/"
        return client.post(path, form, follow=True).text

    def damage_and_rebuild(**values):
        type(row).objects.filter(pk=row.pk).update(**values)
        call_command("rebuild", stdout=StringIO())

    act("rename", new_name="A polite name that is longer than any player's")
    act("close")
    assert "0 of 1" in act("close")
    decided = ("A polite name that is longer than any player's", "Rude", True, "Why close")
    assert columns(row) == decided
    damage_and_rebuild(name="Rude", former_name="", closed=False, moderator_reason="")
    assert columns(row) == decided
    act("reopen")
    assert columns(row)[2:] == (False, "Why rename")
    act("restore_name")
    damage_and_rebuild(closed=True)
    assert columns(row) == UNTOUCHED
    log = client.get("/admin/moderation/ruling/").text
    assert all(f"Why {action}" in log for action in ("rename", "close", "reopen", "restore_name"))
    assert log.count("“Rude”<") == 4
    assert "Rename “Rude” to “A polite name" in log


def test_rulings_on_a_club_are_reversed_in_any_order(ann, mod):
    club = MAKERS["club"](ann)
    one, two = (rule(Action.RENAME, club, mod, new_name=name) for name in ("One", "Two"))
    closing = rule(Action.CLOSE, club, mod)
    for order in permutations([one, two, closing]):
        with transaction.atomic():
            for at, ruling in enumerate(order, 1):
                rulings.reverse(ruling, mod, "A mistake")
                left = order[at:]
                name = "Two" if two in left else "One" if one in left else "Rude"
                assert columns(club)[::2] == (name, closing in left)
            assert columns(club) == UNTOUCHED
            transaction.set_rollback(True)


def test_a_club_that_everyone_has_left_stays_closed(ann, mod):
    club = MAKERS["club"](ann)
    closing = rule(Action.CLOSE, club, mod)
    membership.leave(club, ann)
    reverse(closing, mod)
    assert (audit(), columns(club)) == ([], ("Rude", "", True, ""))


def test_the_audit_reports_and_corrects_a_club_that_was_reopened_by_hand(ann, mod):
    rule(Action.CLOSE, club := MAKERS["club"](ann), mod)
    Club.objects.update(closed=False)
    assert (len(audit()), columns(club)[2], audit()) == (1, True, [])


def test_a_closed_room_admits_nobody_and_tells_its_host_why(client, ann, bob, mod):
    race = MAKERS["race"](ann)
    closing = rule(Action.CLOSE, race, mod, "Not polite")
    with pytest.raises(Refusal, match="closed"):
        rooms.join(race.id, bob)
    assert client.get(f"/races/{race.id}").status_code == 404
    client.force_login(ann)
    assert "Not polite" in client.get(f"/races/{race.id}").text
    reverse(closing, mod)
    rooms.join(race.id, bob)
    assert race.racers.count() == 2


def test_the_sites_own_rooms_are_not_moderated(client, mod):
    """Closing the one public lobby would end all public races."""
    lobby = Race.objects.create(public=True, deal=1)
    client.force_login(mod)
    form = {"action": "close", "_selected_action": lobby.id, "reason": "Why"}
    client.post("/admin/competitions/competition/", form)
    assert not Competition.objects.get().closed


def test_organisers_download_the_rulings_and_an_erased_moderator_leaves_them_in_force(
    ann, bob, mod
):
    rows = [make(ann) for make in MAKERS.values()]
    membership.join(rows[0], bob)
    for row in rows:
        rule(Action.RENAME, row, mod, new_name="Polite")
    hers, his = ("".join(personal_data(player)) for player in (ann, bob))
    assert [one["target_id"] for one in json.loads(hers)["rulings"]] == [row.pk for row in rows]
    assert [one["former"] for one in json.loads(hers)["renamings"]] == ["Rude"] * 4
    assert (mod.id in hers, json.loads(his)["rulings"]) == (False, [])
    for player in (mod, ann):
        erase(player)
    assert (audit(), {columns(row)[0] for row in rows}) == ([], {"Polite"})


def test_an_admin_cannot_edit_a_name_that_a_ruling_gave(mod):
    create_site_series()
    rule(Action.RENAME, Series.objects.get(pk="weekly"), mod)
    form_class = modelform_factory(Series, SeriesForm, fields=["name"])
    form = form_class({"name": "Other"}, instance=Series.objects.get(pk="weekly"))
    assert "A moderator chose this name" in form.errors["name"][0]


def test_an_upgrade_makes_rulings_of_the_decisions_that_stand(committed_db, ann, bob, mod):
    rows = [make(ann) for kind, make in MAKERS.items() if kind != "race"]
    abandoned, reopened, unrecorded = club_of(bob), club_of(ann, name="Rude"), club_of(ann)
    membership.leave(abandoned, bob)
    for row in rows:
        type(row).objects.filter(pk=row.pk).update(
            name="Polite", former_name="Rude", closed=True, moderator_reason="Second"
        )
        for message in ("Close: Early", "Reopen: Oops", "Close: First", "Rename: Second"):
            LogEntry.objects.log_actions(mod.pk, [row], CHANGE, message)
    for message in ("Close: Early", "Reopen: Oops"):
        LogEntry.objects.log_actions(mod.pk, [reopened], CHANGE, message)
    Club.objects.filter(pk=reopened.pk).update(moderator_reason="Oops")
    Club.objects.filter(pk=unrecorded.pk).update(closed=True, moderator_reason="Unrecorded")
    migrate_back("moderation", "0009_holds_as_rulings")
    call_command("migrate", verbosity=0)

    made = Ruling.objects.values_list("target_id", "action", "moderator", "reason")
    assert set(made) == {
        *((row.pk, "close", mod.pk, "First") for row in rows),
        *((row.pk, "rename", mod.pk, "Second") for row in rows),
        (unrecorded.pk, "close", None, "Unrecorded"),
    }
    assert (audit(), columns(rows[0])) == ([], ("Polite", "Rude", True, "First"))
    for ruling in Ruling.objects.all():
        reverse(ruling, mod)
    assert [columns(row) for row in [*rows, reopened]] == [UNTOUCHED] * 4
