"""Doing one kind of job, and no other."""

from unittest import mock

from games.jobs import claims
from games.jobs.queue import waiting
from games.jobs.running import do_due_work, take_turn_at
from games.store.appending import RECORD_RESULT
from leaderboards.boards.sync_entries import SUMMARIZE_DAY
from leaderboards.fair_play import lines
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.game_results import CHECK_WIN, COMPARE_LINE


def record_pending_results():
    do_due_work(RECORD_RESULT)


def sync_pending_entries():
    do_due_work(RANK_PLAYER)


def summarize_days():
    do_due_work(SUMMARIZE_DAY)


def check_pending_wins():
    do_due_work(COMPARE_LINE, CHECK_WIN)


def check_for_cheating(game, *solvers_lines):
    """Do this game's waiting check, if it has one, against these lines instead of the solver's."""
    its_work = [work for work in claims.due_work(CHECK_WIN) if work.key == game.id]
    own = lines.SolverLines.of(list(filter(None, solvers_lines)))
    with (
        mock.patch.object(claims, "due_work", return_value=its_work),
        mock.patch.object(lines, "_solver_lines", return_value=own),
    ):
        take_turn_at(CHECK_WIN)


def waiting_keys(kind):
    return sorted(waiting(kind).values_list("key", flat=True))
