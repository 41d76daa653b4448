"""The leaderboards that exist. Each is a `LeaderboardSpec`, made by a function below."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from games.daily.days import days_of, today
from games.modes import Scope
from games.rules import FREECELL, Setup, Variant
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
    """None if there is only one order, as for a season or the ratings."""
    period: Days | None = None
    """None for all time."""
    variant: Variant = FREECELL
    deal: int | None = None

    @property
    def key(self) -> str:
        """What its entries are stored under, so it must not change. It is never parsed."""
        variant = None if self.variant == FREECELL else self.variant.key
        return "/".join(part for part in (self.name, self.order, variant) if part)


RATINGS = LeaderboardSpec(Scope.RATING, "race/rating")
_STREAK_SCOPES = {Streak.DAILY: Scope.DAILY_STREAK, Streak.SOLO: Scope.SOLO_STREAK}


def daily(day: date, order: Order) -> LeaderboardSpec:
    return LeaderboardSpec(Scope.DAILY, f"daily/{day}", order, Days(day, day))


def season(month: date) -> LeaderboardSpec:
    days = days_of(month)
    return LeaderboardSpec(Scope.SEASON, f"season/{month:%Y-%m}", period=Days(days[0], days[-1]))


def solo(period: Period, day: date, order: Order) -> LeaderboardSpec:
    days = period.around(day)
    name = f"solo/{period}/{days.first}" if days else f"solo/{period}"
    return LeaderboardSpec(Scope.SOLO, name, order, days)


def deal(setup: Setup, order: Order) -> LeaderboardSpec:
    return LeaderboardSpec(
        Scope.DEAL, f"practice/{setup.deal}", order, variant=setup.variant, deal=setup.deal
    )


def streaks(streak: Streak, span: Span) -> LeaderboardSpec:
    return LeaderboardSpec(_STREAK_SCOPES[streak], f"{streak}/streak", span)


def of_game(game: Game, order: Order) -> LeaderboardSpec | None:
    """The first leaderboard of a game's mode, if that one ranks single games."""
    match game.mode.leaderboards:
        case [Scope.DAILY, *_]:
            return daily(game.attempt.daily_id, order)
        case [Scope.SOLO, *_]:
            return solo(Period.ALL, today(), order)
        case [Scope.DEAL, *_]:
            return deal(game.setup, order)
    return None
