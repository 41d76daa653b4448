"""Wins of the known daily with a person's uneven timing, checked as the site checks them."""

import random
from itertools import accumulate
from unittest import mock

from games import log, rules, solver
from games.daily.attempts import start_attempt
from games.jobs.running import do_due_work
from games.store.appending import Append, store
from games.store.reading import replay
from leaderboards.fair_play import lines
from tests.benchmarks.fair_play.lines import honest_line
from tests.support.cases import DEAL
from tests.support.jobs import check_pending_wins
from tests.support.stored import known_daily

START = rules.deal(DEAL)
SOLVERS = solver.solve(START).line


def own_line(seed):
    """A win that a simulated player has found by themselves."""
    return honest_line(START, 0.4, random.Random(seed))


def steady(count, mean_ms=1200, first_ms=None):
    """The gaps of someone who never stops to think."""
    chance = random.Random(count)
    gaps = [round(mean_ms * chance.uniform(0.7, 1.3)) for _ in range(count)]
    return [first_ms or gaps[0], *gaps[1:]]


def thoughtful(count, first_ms=4000):
    return [20_000 if at % 6 == 5 else gap for at, gap in enumerate(steady(count, 1500, first_ms))]


def play_timed(game, actions, gaps):
    steps = [replay(game).state]
    for action, at_ms in zip(actions, accumulate(gaps), strict=True):
        steps.append(log.decide(steps[-1], action, at_ms))
    store(Append(game, steps[1:]))
    return game


def check():
    """Do all that follows the end of a game, with one line of the solver's in place of a search."""
    do_due_work()
    with mock.patch.object(lines, "_solver_lines", return_value=lines.SolverLines.of([SOLVERS])):
        check_pending_wins()
    do_due_work()


def attempt(player):
    known_daily()
    return start_attempt(player, autoplay=True)[0]


def checked_daily(player, actions, timing=thoughtful):
    game = play_timed(attempt(player), actions, timing(len(actions)))
    check()
    return game


def flags_on(game):
    return set(game.cheat_flags.values_list("kind", flat=True))
