"""Cheat flags and cases that were stored as English sentences."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from leaderboards.moderation.models import Action, Case, CheatFlag
from leaderboards.moderation.reports import appeal, report_game
from tests.support.stored import daily, drop_triggers, rule

RELEASED = ("moderation", "0004_earlier_records")
SENTENCES = {
    "solvers_line": "Its moves match a line of the solver’s by 97%.",
    "damage": 'Its log fails at event 1: "KS" is buried. Someone has changed the database.',
    "even_timing": "40 of 41 moves came 900 ms after the one before, give or take 27 ms.",
}


@pytest.mark.migrates
def test_flags_keep_their_text_and_cases_their_reasons(committed_db, client, ann, bob, mod):
    game, closed = daily(ann), daily(bob)
    report_game(closed, ann, "Odd")
    clearing = rule(Action.CLEAR, closed, mod)
    appeal(rule(Action.SUSPEND, bob, mod).id, bob, "Please")
    report_game(game, bob, "Odd")

    drop_triggers()
    executor = MigrationExecutor(connection)
    executor.migrate([RELEASED])
    released = executor.loader.project_state(RELEASED).apps
    for kind, words in SENTENCES.items():
        answer_id = clearing.id if kind == "even_timing" else None
        released.get_model("moderation.Sign").objects.create(
            game_id=game.id, kind=kind, words=words, answer_id=answer_id
        )
    call_command("migrate", verbosity=0)

    assert {flag.kind: flag.params["text"] for flag in CheatFlag.objects.all()} == SENTENCES
    assert dict(Case.objects.values_list("game", "reasons")) == {
        game.id: {"solvers_line": 1, "damage": 1, "report": 1},
        closed.id: {},
        None: {"appeal": 1},
    }
    client.force_login(mod)
    queue = "/admin/moderation/case/"
    assert "failed verification, matches the solver, 1 report" in client.get(queue).text
    page = f"{queue}{Case.objects.get(game=game).id}/change/"
    sealed = client.get(page).text
    assert (SENTENCES["solvers_line"] in sealed, "is buried" in sealed) == (True, False)
    daily(mod)
    assert "is buried" in client.get(page).text
