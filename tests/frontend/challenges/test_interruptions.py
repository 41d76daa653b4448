"""A challenge during which the site is down, or one of whose players a moderator bars."""

from datetime import timedelta

import pytest

from games.challenges import starting
from games.jobs.running import do_due_work
from leaderboards.moderation.models import Action
from tests.support.api import Api
from tests.support.challenges import inbox_of, new_challenge, play_challenge
from tests.support.outages import outage
from tests.support.stored import rule


def test_an_outage_at_its_close_puts_the_close_off(ann, bob, time_machine):
    play_challenge(challenge := new_challenge(ann, bob), ann, ms_each=2000)
    outage(time_machine, challenge.closes_at - timedelta(minutes=10), 3600)
    do_due_work()
    assert Api(bob).get(f"/challenges/{challenge.id}").json()["phase"] == "running"
    challenge.refresh_from_db()
    play_challenge(challenge, bob)
    assert inbox_of(ann)[-1] == "Bob won the challenge against you."


@pytest.mark.parametrize("action", [Action.SUSPEND, Action.EXPEL])
def test_a_barred_player_can_neither_play_one_nor_be_challenged(ann, bob, mod, action):
    challenge = new_challenge(ann, bob)
    rule(action, bob, mod)
    assert Api(bob).post(f"/challenges/{challenge.id}/next").status_code == 403
    assert Api(ann).post("/challenges", {"to": bob.id}).status_code == 403


def test_an_expelled_challengers_challenge_leaves_the_inbox_and_the_list(ann, bob, mod):
    challenge = new_challenge(ann, bob)
    starting.next_game(challenge, ann, autoplay=True)
    assert inbox_of(bob, "kind") == ["challenged"]
    rule(Action.EXPEL, ann, mod)
    assert (inbox_of(bob), Api(bob).get("/challenges").json()) == ([], [])
    assert Api(bob).post(f"/challenges/{challenge.id}/next").status_code == 404
