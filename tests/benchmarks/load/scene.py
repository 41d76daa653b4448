"""What a scene of the load benchmark is, and what it is given to work with."""

import asyncio
import sys
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.benchmarks.load import playing
from tests.benchmarks.sites import DATABASES

_BASELINES = [sys.executable, "-m", "tests.benchmarks.load.baselines"]
_TIMEOUT_S = 600


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, _TIMEOUT_S))


class Bench:
    """One database. `new_site` is described in `sites_on`."""

    def __init__(self, database, new_site, stack):
        self.database, self.new_site = database, new_site
        self._stack, self._baselines = stack, None

    @property
    def baselines(self):
        """A running server with the raw echo and the textbook consumer."""
        self._baselines = self._baselines or self._stack.enter_context(self.new_site(_BASELINES))
        return self._baselines

    def e_us(self):
        """E, measured now. The machine's speed drifts, so call it next to what it is to divide."""
        return run(playing.echoes(self.baselines, seconds=2)).cpu_us


@dataclass(frozen=True)
class Row:
    """A line of the table. `text` is formatted with the scene's figures."""

    measure: str
    target: str
    text: str
    at_most: dict[str, float] = field(default_factory=dict)
    at_least: dict[str, float] = field(default_factory=dict)

    def met_by(self, figures):
        """None if the row has no target."""
        checks = [figures[name] <= limit for name, limit in self.at_most.items()]
        checks += [figures[name] >= limit for name, limit in self.at_least.items()]
        return all(checks) if checks else None


@dataclass(frozen=True)
class Scene:
    """`measure` takes a `Bench`, plays one round, and returns its figures by name.

    The table has the median of the rounds, but the sum of a figure named `errors`.
    """

    measure: Callable[[Bench], dict[str, float]]
    rows: list[Row]
    databases: tuple[str, ...] = DATABASES
