"""The leaderboards that exist. Each is a `LeaderboardSpec`, made by a function below."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from games.daily.days import days_of, today
from games.modes import Scope
from games.play.ranked_deals import require_ranked
from games.refusal import Malformed, gettext_noop
from games.rules import FREECELL, Setup, Variant, find_variant
from games.solver import Difficulty
from games.store.models import Game
from leaderboards.scoring.orders import Order


class Days(NamedTuple):
    first: date
    last: date


class Period(StrEnum):
    """The periods that solo games are ranked over."""

    TODAY = "today"
    WEEK = "week"
    ALL = "all"

    def around(self, day: date) -> Days | None:
        """The period that contains `day`, or None for all time. A week begins on Monday."""
        monday = day - timedelta(days=day.weekday())
        week = Days(monday, monday + timedelta(days=6))
        return {Period.TODAY: Days(day, day), Period.WEEK: week, Period.ALL: None}[self]


class Streak(StrEnum):
    DAILY = "daily"
    SOLO = "solo"
    STRICT = "strict"


class Span(StrEnum):
    """The orders of a streak leaderboard."""

    CURRENT = "current"
    LONGEST = "longest"


@dataclass(frozen=True, slots=True)
class LeaderboardSpec:
    scope: Scope
    name: str
    """Tells it from other leaderboards of the same order and variant."""
    order: Order | Span | None = None
    """None if there is only one order, as for a month or the ratings."""
    period: Days | None = None
    """None for all time."""
    variant: Variant = FREECELL
    deal: int | None = None
    difficulty: Difficulty | None = None
    """None for the games whose deals were drawn at no particular difficulty."""
    strict: bool = False
    """Whether it ranks only strict games. Its name says so too."""
    bots: bool = False
    """Every leaderboard exists twice: for people, and for bots."""

    @property
    def key(self) -> str:
        """What its entries are stored under, so it must not change. It is never parsed."""
        variant = None if self.variant == FREECELL else self.variant.key
        parts = self.name, self.order, variant, self.difficulty, "bots" if self.bots else None
        return "/".join(part for part in parts if part)

    def in_order(self, order: Order | Span) -> "LeaderboardSpec":
        return replace(self, order=order)

    def in_variant(self, variant: Variant) -> "LeaderboardSpec":
        """Raises `Malformed` if there is no such leaderboard in that variant."""
        if self.scope in (Scope.SOLO, Scope.SOLO_STREAK):
            require_ranked(variant)
        elif self.scope is not Scope.DEAL and variant != FREECELL:
            raise Malformed(
                gettext_noop("This leaderboard has only classic FreeCell, not %(variant)s"),
                variant=variant.name,
            )
        return self if variant == self.variant else replace(self, variant=variant)

    def for_bots(self, bots: bool) -> "LeaderboardSpec":
        return self if bots == self.bots else replace(self, bots=bots)


RATINGS = LeaderboardSpec(Scope.RATING, "race/rating")
SOLO_ORDERS = (Order.TIME, Order.SCORE)
"""Move counts are compared only where everyone had the same deal."""


def daily(day: date, order: Order) -> LeaderboardSpec:
    return LeaderboardSpec(Scope.DAILY, f"daily/{day}", order, Days(day, day))


def monthly(month: date) -> LeaderboardSpec:
    days = days_of(month)
    return LeaderboardSpec(Scope.MONTH, f"season/{month:%Y-%m}", period=Days(days[0], days[-1]))


def solo(
    period: Period,
    day: date,
    order: Order,
    variant: Variant = FREECELL,
    difficulty: Difficulty | None = None,
) -> LeaderboardSpec:
    days = period.around(day)
    name = f"solo/{period}/{days.first}" if days else f"solo/{period}"
    return LeaderboardSpec(Scope.SOLO, name, order, days, variant, difficulty=difficulty)


def deal(setup: Setup, order: Order) -> LeaderboardSpec:
    return LeaderboardSpec(
        Scope.DEAL, f"practice/{setup.deal}", order, variant=setup.variant, deal=setup.deal
    )


def streaks(streak: Streak, span: Span, variant: Variant = FREECELL) -> LeaderboardSpec:
    scope = Scope.DAILY_STREAK if streak is Streak.DAILY else Scope.SOLO_STREAK
    strict = streak is Streak.STRICT
    return LeaderboardSpec(scope, f"{streak}/streak", span, variant=variant, strict=strict)


def solo_of(game: Game, period: Period, day: date, order: Order) -> LeaderboardSpec:
    """A game is compared only with those of its variant and difficulty."""
    difficulty = Difficulty(game.difficulty) if game.difficulty else None
    return solo(period, day, order, find_variant(game.variant), difficulty)


def solo_streak_of(game: Game) -> Streak | None:
    """The streak that a solo game extends or ends. A game that was chosen to be easy has none."""
    if game.strict:
        return Streak.STRICT
    return None if game.difficulty == Difficulty.EASY else Streak.SOLO


def of_game(game: Game, order: Order) -> LeaderboardSpec | None:
    """The first leaderboard of a game's mode, if that one ranks single games."""
    match game.mode.leaderboards:
        case [Scope.DAILY, *_]:
            spec = daily(game.attempt.daily_id, order)
        case [Scope.SOLO, *_]:
            spec = solo_of(game, Period.ALL, today(), order)
        case [Scope.DEAL, *_] if game.deal:
            spec = deal(game.setup, order)
        case _:
            return None
    return spec.for_bots(game.player.is_bot)
