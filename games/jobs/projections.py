"""What `rebuild` and `audit` ask of everything that is derived from results and rulings.

An app lists its own as `PROJECTIONS` in its `projections.py`. Each may depend only on those that
come before it in the apps' order.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from games.infra.declarations import declared


class Projection(NamedTuple):
    repair: Callable[[Any], Iterable[str]]
    """Computes one part again, and then writes only what differs, in short transactions.

    It says what was wrong. What merely waited for a job was not wrong.
    """
    parts: Callable[[], Iterable[Any]] = lambda: [None]
    unit: str = "step"
    """What a part is, for the progress bar."""


def projections() -> list[Projection]:
    return declared("projections", "PROJECTIONS")
