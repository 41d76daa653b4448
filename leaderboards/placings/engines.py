"""What placing asks of each kind of competition. An app's `engine.py` lists it as `ENGINES`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.competitions.models import Competition
from games.infra.declarations import declared

PODIUM_RANKS = 3


class Rank(NamedTuple):
    player_id: str
    rank: int
    scored: bool


class Outcome(NamedTuple):
    ranks: list[Rank]
    """Of those who played a game, the best first."""
    out_of: int
    final: bool

    @property
    def podium(self) -> list[Rank]:
        return [one for one in self.ranks if one.scored and one.rank <= PODIUM_RANKS]


class Engine(NamedTuple):
    model: type[Competition]
    is_over: Callable[[Any], bool]
    outcome: Callable[[Any], Outcome | None]
    """For one that is over. None while a game of it has yet to be verified."""
    ranks_now: Callable[[Any], list[Rank]]
    """The best first, even while it runs or is blind."""
    update_standing: Callable[[Any, str], None] = lambda competition, player_id: None
    """Called in a transaction when one player's results have changed."""
    announces_provisional: bool = False
    """Otherwise its club is told the result only once no win is held."""
    gives_trophies: bool = True


def engine_of(competition: Competition) -> Engine:
    """`competition` must be an instance of its kind's own model."""
    engines: list[Engine] = declared("engine", "ENGINES")
    return next(engine for engine in engines if isinstance(competition, engine.model))


def kinds_with_trophies() -> list[str]:
    engines: list[Engine] = declared("engine", "ENGINES")
    return [engine.model.__name__.lower() for engine in engines if engine.gives_trophies]


def outcome_of(competition: Competition) -> Outcome | None:
    """None until it is over and all of its results are in."""
    engine = engine_of(competition)
    return engine.outcome(competition) if engine.is_over(competition) else None
