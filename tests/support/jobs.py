"""Doing one kind of job, and no other."""

from unittest import mock

from games.jobs import claims
from games.jobs.queue import waiting
from games.jobs.running import do_due_work, take_turn_at
from games.store.appending import RECORD_RESULT
from leaderboards.boards.sync_entries import SUMMARIZE_DAY
from leaderboards.moderation import cheat_checks
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.game_results import CHECK_WIN


def record_pending_results():
    do_due_work(RECORD_RESULT)


def sync_pending_entries():
    do_due_work(RANK_PLAYER)


def summarize_days():
    do_due_work(SUMMARIZE_DAY)


def check_pending_wins():
    do_due_work(CHECK_WIN)


def check_for_cheating(game, *solvers_lines):
    """Do this game's waiting check, if it has one, against these lines instead of the solver's."""
    its_work = [work for work in claims.due_work(CHECK_WIN) if work.key == game.id]
    lines = [line for line in solvers_lines if line]
    with (
        mock.patch.object(claims, "due_work", return_value=its_work),
        mock.patch.object(cheat_checks, "_lines_to_compare", return_value=lines),
    ):
        take_turn_at(CHECK_WIN)


def waiting_keys(kind):
    return sorted(waiting(kind).values_list("key", flat=True))
