"""The ways to play: one row per kind of game.

Code outside a mode's own folder asks a game's `Mode` and never compares its kind. No field has a
default, so a new row has to say whether it is ranked and who it is sealed to.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

_A_WEEK = timedelta(days=7)


class Scope(StrEnum):
    """What a leaderboard ranks."""

    DAILY = "daily"
    SEASON = "season"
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
    undo: bool
    """Whether moves can be undone and the game restarted."""
    idle_timeout: timedelta | None
    """How long after its last event a game expires. With None, it starts with a fixed deadline."""
    seal: str | None
    """The path of a `games.seals.SealRule`, or None if the mode never hides its deals."""
    always_public: bool
    """Its games are public even if they are played in a private competition."""
    one_attempt_per_day: bool
    """Everyone plays the day's deal, and gets one try."""
    in_races: bool
    """Whether a race can consist of such games."""
    in_tournaments: bool
    """Each such game belongs to a tournament."""
    is_puzzle: bool
    """Each such game is a try at a puzzle. Its auto-play stays on, and it is not listed as live."""
    ghosts: bool
    """Whether recorded wins on the same deal run beside the table."""
    computer_rivals: bool
    """Whether computer rivals run beside the table."""
    leaderboards: tuple[Scope, ...]
    """The leaderboards that its results count toward. The result panel shows the first."""
    start_page: str
    """The name of the page that starts such a game."""
    running_reminder: StrOrPromise | None
    """If set, every page links to a player's running game with this text."""


DAILY = Mode(
    key="daily",
    name=_("Daily"),
    ranked=True,
    hints=False,
    winnable_check=False,
    undo=True,
    idle_timeout=None,
    seal="games.daily.seal.sealed_to",
    always_public=True,
    one_attempt_per_day=True,
    in_races=True,
    in_tournaments=False,
    is_puzzle=False,
    ghosts=True,
    computer_rivals=False,
    leaderboards=(Scope.DAILY, Scope.SEASON, Scope.DAILY_STREAK),
    start_page="daily",
    running_reminder=_("Your daily attempt is running."),
)
RACE = Mode(
    key="race",
    name=_("Race"),
    ranked=True,
    hints=False,
    winnable_check=False,
    undo=True,
    idle_timeout=None,
    seal="games.races.seal.sealed_to",
    always_public=False,
    one_attempt_per_day=False,
    in_races=True,
    in_tournaments=False,
    is_puzzle=False,
    ghosts=False,
    computer_rivals=False,
    leaderboards=(Scope.RATING,),
    start_page="races",
    running_reminder=_("Your race is running."),
)
SOLO = Mode(
    key="solo",
    name=_("Solo"),
    ranked=True,
    hints=True,
    winnable_check=False,
    undo=True,
    idle_timeout=_A_WEEK,
    seal=None,
    always_public=False,
    one_attempt_per_day=False,
    in_races=False,
    in_tournaments=False,
    is_puzzle=False,
    ghosts=False,
    computer_rivals=False,
    leaderboards=(Scope.SOLO, Scope.SOLO_STREAK),
    start_page="solo",
    running_reminder=_("Your solo game is running."),
)
PRACTICE = Mode(
    key="practice",
    name=_("Practice"),
    ranked=False,
    hints=True,
    winnable_check=True,
    undo=True,
    idle_timeout=_A_WEEK,
    seal=None,
    always_public=False,
    one_attempt_per_day=False,
    in_races=False,
    in_tournaments=False,
    is_puzzle=False,
    ghosts=True,
    computer_rivals=False,
    leaderboards=(Scope.DEAL,),
    start_page="practice",
    running_reminder=None,
)
TOURNAMENT = Mode(
    key="tournament",
    name=_("Tournament"),
    ranked=True,
    hints=False,
    winnable_check=False,
    undo=True,
    idle_timeout=None,
    seal="games.tournaments.seal.sealed_to",
    always_public=False,
    one_attempt_per_day=False,
    in_races=False,
    in_tournaments=True,
    is_puzzle=False,
    ghosts=False,
    computer_rivals=False,
    leaderboards=(),
    start_page="tournaments",
    running_reminder=_("Your tournament game is running."),
)
COMPUTER = Mode(
    key="computer",
    name=_("Computer race"),
    ranked=False,
    hints=False,
    winnable_check=False,
    undo=True,
    idle_timeout=None,
    seal=None,
    always_public=False,
    one_attempt_per_day=False,
    in_races=False,
    in_tournaments=False,
    is_puzzle=False,
    ghosts=False,
    computer_rivals=True,
    leaderboards=(),
    # A shared result leads to its deal, which a friend can only practise.
    start_page="practice",
    running_reminder=_("Your race against the computer is running."),
)
PUZZLE = Mode(
    key="puzzle",
    name=_("Puzzle"),
    ranked=False,
    hints=False,
    winnable_check=False,
    undo=True,
    idle_timeout=_A_WEEK,
    seal=None,
    always_public=False,
    one_attempt_per_day=False,
    in_races=False,
    in_tournaments=False,
    is_puzzle=True,
    ghosts=False,
    computer_rivals=False,
    leaderboards=(),
    start_page="puzzles",
    running_reminder=None,
)

MODES = {mode.key: mode for mode in (DAILY, RACE, SOLO, PRACTICE, TOURNAMENT, COMPUTER, PUZZLE)}


def kind_choices() -> list[tuple[str, StrOrPromise]]:
    """For model fields. Since it is a function, a new mode needs no migration."""
    return [(mode.key, mode.name) for mode in MODES.values()]


def kinds_where(rule: Callable[[Mode], object]) -> tuple[str, ...]:
    return tuple(mode.key for mode in MODES.values() if rule(mode))


def kinds_feeding(scope: Scope) -> tuple[str, ...]:
    return kinds_where(lambda mode: scope in mode.leaderboards)


def ranked_kinds() -> tuple[str, ...]:
    return kinds_where(lambda mode: mode.ranked)


def puzzle_kinds() -> tuple[str, ...]:
    return tuple(mode.key for mode in MODES.values() if mode.is_puzzle)
