"""What every feature's actions and invariants build on: requests, background work and the clock."""

import json
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from inspect import getmembers
from random import Random
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import time_machine
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client, TestCase
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from games.jobs.handlers import periodic_tasks
from games.jobs.running import do_due_work
from games.players import ids
from tests.state_machine.model import Player, now

# Two days of waiting cross the end of a month, and of a week.
START = datetime(2027, 1, 30, 21, 40, tzinfo=UTC)
# The solver's processes would make a story slow, and unrepeatable.
NEED_THE_SOLVER = {
    "fill_stock",
    "measure_played_deals",
    "prove_a_par",
    "set_missing_pars",
}


class Action(NamedTuple):
    among: Callable | None
    weight: float
    options: dict[str, list]


def action(among=None, *, weight=1, **options):
    """Make a method one of the things that can happen in a step.

    It gets one of the things that `among` lists, and is not chosen while there are none. It also
    gets one value of each of the `options`.
    """

    def mark(method):
        method.action = Action(among, weight, options)
        return method

    return mark


class World(RuleBasedStateMachine):
    """A feature extends the hooks, from `set_scene` to `finish`, and first calls `super()`."""

    reached = Counter()
    """How often each state that is worth reaching came about, in all stories."""

    def __init__(self):
        super().__init__()
        self.random, self.client = Random(), Client()
        self.visitor = Player(id="", name="a visitor")
        self.things, self.story, self.done = [], [], set()
        self.has_begun = False
        self.cleanup = ExitStack()
        self.clock = self.cleanup.enter_context(time_machine.travel(START, tick=False))
        seeded = SimpleNamespace(choice=Random(0).choice)
        self.cleanup.enter_context(patch.object(ids, "secrets", seeded))
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)
        cache.clear()

    # Hypothesis also tries the numbers in whatever code is loaded, but none is in this range.
    @initialize(seed=st.integers(10**15 + 1, 2 * 10**15))
    def begin(self, seed):
        self.random.seed(seed)
        self.tell(f"the story's seed is {seed}")
        self.set_scene()
        self.has_begun = True
        self.catch_up()

    @rule()
    def act(self):
        """One rule for all actions, since Hypothesis has no weights, and turns most rules off."""
        methods = getmembers(type(self), lambda member: hasattr(member, "action"))
        actions = {name: method.action for name, method in methods}
        # Even a short story should have most kinds of action.
        weights = {
            name: one.weight * (1 if name in self.done else 4)
            for name, one in actions.items()
            if one.among is None or one.among(self)
        }
        [name] = self.random.choices(list(weights), list(weights.values()))
        self.done.add(name)
        among, _, options = actions[name]
        subject = [self.pick(among(self))] if among else []
        getattr(self, name)(*subject, **{key: self.pick(one) for key, one in options.items()})
        self.catch_up()

    def teardown(self):
        try:
            if self.has_begun and sys.exception() is None:
                self.finish()
                connection.check_constraints()
        finally:
            if isinstance(failure := sys.exception(), Exception):
                failure.add_note("\n".join(self.story))
                # Hypothesis tells it again, and would hide this if it then ended otherwise.
                traceback.print_exception(failure)
            self.cleanup.close()

    def set_scene(self):
        """Make what a story starts with, so that it is in a deep state from its first step."""

    def follow(self):
        """Add to the model what the site does by itself, such as dealing a race."""

    def moments(self):
        """The times that the clock must stop at, because the site would act then."""
        return []

    def check_answer(self, viewer, address, text):
        """Check something that the site has sent to a viewer."""

    def finish(self):
        """Make the checks that are too slow for every step."""

    def all(self, kind):
        return [thing for thing in self.things if isinstance(thing, kind)]

    def add(self, thing):
        self.things.append(thing)
        return thing

    def new_name(self, kind):
        """No name is part of another, so each can be looked for in a page."""
        return f"{kind}{len(self.things):03}"

    def pick(self, options):
        return self.random.choice(list(options))

    def get(self, viewer, address):
        with self.committing():
            if address.startswith("/api/"):
                answer = self.client.get(address, headers=viewer.headers)
            else:
                answer = viewer.browser.get(address)
        assert answer.status_code < 500, f"{address} answers {viewer} with {answer.status_code}"
        text = answer.getvalue().decode(errors="replace") + answer.get("Location", "")
        self.check_answer(viewer, address, text)
        return answer

    def post(self, player, path, /, **body):
        """Post to the API. Returns the answer's JSON, or None if it was refused."""
        with self.committing():
            answer = self.client.post(
                f"/api/v1{path}", body, "application/json", headers=player.headers
            )
        code = answer.json().get("code", "")
        self.tell(f"{player} posts {path} {json.dumps(body, default=str)}: {code or 'accepted'}")
        assert answer.status_code < 500
        return None if code else answer.json()

    def submit(self, player, address, **fields):
        """Submit a form that must be accepted."""
        self.tell(f"{player} submits {address} {fields}")
        with self.committing():
            answer = player.browser.post(address, fields)
        assert answer.status_code == 302, answer.text

    def tell(self, text):
        """Add a line to the story that a failure prints, with names in the place of ids."""
        for thing in (one for one in self.things if len(one.id) == ids.ID_LENGTH):
            text = text.replace(thing.id, thing.name)
        self.story.append(f"{now():%d %b %H:%M:%S} {text}")

    def committing(self):
        """A story is one transaction, so this does what would follow a commit."""
        return TestCase.captureOnCommitCallbacks(execute=True)

    def catch_up(self, seconds=0):
        """Do the jobs, and the frequent periodic tasks or, after a long wait, all of them."""
        with self.committing():
            for task in periodic_tasks():
                is_due = task.every_s <= max(seconds, 60) and not task.projection
                if is_due and task.run.__name__ not in NEED_THE_SOLVER:
                    task.run()
            do_due_work()
        self.follow()

    def pass_time(self, seconds):
        until = now() + timedelta(seconds=seconds)
        while now() < until:
            stop = min([until, *(moment for moment in self.moments() if moment > now())])
            waited = (stop - now()).total_seconds()
            self.clock.move_to(stop)
            self.catch_up(waited)

    @action(weight=5, seconds=[7, 7, 60, 300, 300, 1200, 3600, 86_400])
    def wait(self, seconds):
        self.pass_time(seconds)
