"""The ways to play: one row per kind of game.

A row holds only rules. How its games are shown is in its `Presentation`, in `frontend`. Code
outside a mode's own folder asks these two, and never compares a game's kind. No field has a
default, so no mode is ranked or made public by accident.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

_A_WEEK = timedelta(days=7)


class Scope(StrEnum):
    """What a leaderboard ranks."""

    DAILY = "daily"
    MONTH = "season"
    """Stored data and the API call the monthly table a season."""
    DAILY_STREAK = "daily_streak"
    SOLO = "solo"
    SOLO_STREAK = "solo_streak"
    DEAL = "deal"
    RATING = "rating"


@dataclass(frozen=True, kw_only=True)
class Mode:
    key: str
    """Stored with each game, and sent to clients as its `kind`."""
    name: StrOrPromise
    ranked: bool
    """Its deal number and log are hidden until it ends, and its wins are checked for cheating."""
    hints: bool
    winnable_check: bool
    """Whether the table can show after each move if the game can still be won."""
    pause: bool
    """Whether its player can stop the clock. That needs an `idle_timeout`, and no ranking."""
    undo: bool
    """Whether moves can be undone and the game restarted."""
    autoplay_optional: bool
    """Whether its player can turn auto-play off."""
    idle_timeout: timedelta | None
    """How long after its last event a game expires. With None, it starts with a fixed deadline.

    If a ranked mode has one, starting a game must end the player's earlier one, as solo does.
    """
    always_public: bool
    """Its games are public even if they are played in a private competition."""
    listed: bool
    """Whether its games are among the live games, and in a player's unfiltered history."""
    ghosts: bool
    """Whether recorded wins on the same deal run beside the table."""
    leaderboards: tuple[Scope, ...]
    """The leaderboards that its results count toward. The result panel shows the first."""


DAILY = Mode(
    key="daily",
    name=_("Daily"),
    ranked=True,
    hints=False,
    winnable_check=False,
    pause=False,
    undo=True,
    autoplay_optional=True,
    idle_timeout=None,
    always_public=True,
    listed=True,
    ghosts=True,
    leaderboards=(Scope.DAILY, Scope.MONTH, Scope.DAILY_STREAK),
)
RACE = Mode(
    key="race",
    name=_("Race"),
    ranked=True,
    hints=False,
    winnable_check=False,
    pause=False,
    undo=True,
    autoplay_optional=True,
    idle_timeout=None,
    always_public=False,
    listed=True,
    ghosts=False,
    leaderboards=(Scope.RATING,),
)
SOLO = Mode(
    key="solo",
    name=_("Solo"),
    ranked=True,
    hints=True,
    winnable_check=False,
    pause=False,
    undo=True,
    autoplay_optional=True,
    idle_timeout=_A_WEEK,
    always_public=False,
    listed=True,
    ghosts=False,
    leaderboards=(Scope.SOLO, Scope.SOLO_STREAK),
)
PRACTICE = Mode(
    key="practice",
    name=_("Practice"),
    ranked=False,
    hints=True,
    winnable_check=True,
    pause=True,
    undo=True,
    autoplay_optional=True,
    idle_timeout=_A_WEEK,
    always_public=False,
    listed=True,
    ghosts=True,
    leaderboards=(Scope.DEAL,),
)
TOURNAMENT = Mode(
    key="tournament",
    name=_("Tournament"),
    ranked=True,
    hints=False,
    winnable_check=False,
    pause=False,
    undo=True,
    autoplay_optional=True,
    idle_timeout=None,
    always_public=False,
    listed=True,
    ghosts=False,
    leaderboards=(),
)
CHALLENGE = replace(TOURNAMENT, key="challenge", name=_("Challenge"))
COMPUTER = Mode(
    key="computer",
    name=_("Computer race"),
    ranked=False,
    hints=False,
    winnable_check=False,
    pause=False,
    undo=True,
    autoplay_optional=True,
    idle_timeout=None,
    always_public=False,
    listed=True,
    ghosts=False,
    leaderboards=(),
)
PUZZLE = Mode(
    key="puzzle",
    name=_("Puzzle"),
    ranked=False,
    hints=False,
    winnable_check=False,
    pause=False,
    undo=True,
    autoplay_optional=False,
    idle_timeout=_A_WEEK,
    always_public=False,
    listed=False,
    ghosts=False,
    leaderboards=(),
)

MODES = {mode.key: mode for mode in list(globals().values()) if isinstance(mode, Mode)}
"""Every row above, by its key."""


def kind_choices() -> list[tuple[str, StrOrPromise]]:
    """For model fields. Since it is a function, a new mode needs no migration."""
    return [(mode.key, mode.name) for mode in MODES.values()]


def kinds_where(rule: Callable[[Mode], object]) -> tuple[str, ...]:
    return tuple(mode.key for mode in MODES.values() if rule(mode))


def kinds_feeding(scope: Scope) -> tuple[str, ...]:
    return kinds_where(lambda mode: scope in mode.leaderboards)


def ranked_kinds() -> tuple[str, ...]:
    return kinds_where(lambda mode: mode.ranked)
