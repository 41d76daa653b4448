"""Which leaderboards there are. Each is a `LeaderboardSpec`, made by a function below."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple, assert_never

from games.daily.days import days_of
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
        """A week begins on Monday."""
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
    variant: Variant = FREECELL
    period: Days | None = None
    """None for all time."""
    order: Order | Span | None = None
    """None where there is only one: a season's points, or the rating."""
    deal: int | None = None

    @property
    def key(self) -> str:
        """The name that its entries are stored under. It is never parsed."""
        variant = [] if self.variant == FREECELL else [self.variant.key]
        parts = [*self._subject(), self.order, *variant]
        return "/".join(str(part) for part in parts if part is not None)

    def _subject(self) -> tuple[object, ...]:
        first = self.period and self.period.first
        match self.scope:
            case Scope.DAILY:
                return "daily", first
            case Scope.SEASON:
                return "season", f"{first:%Y-%m}"
            case Scope.SOLO:
                period = next(one for one in Period if one.around(first or date.min) == self.period)
                return "solo", period, first
            case Scope.DEAL:
                return "practice", self.deal
            case Scope.DAILY_STREAK:
                return "daily", "streak"
            case Scope.SOLO_STREAK:
                return "solo", "streak"
            case Scope.RATING:
                return "race", "rating"
            case _:
                assert_never(self.scope)


RATINGS = LeaderboardSpec(Scope.RATING)


def daily(day: date, order: Order) -> LeaderboardSpec:
    return LeaderboardSpec(Scope.DAILY, period=Days(day, day), order=order)


def season(month: date) -> LeaderboardSpec:
    days = days_of(month)
    return LeaderboardSpec(Scope.SEASON, period=Days(days[0], days[-1]))


def solo(period: Period, day: date, order: Order) -> LeaderboardSpec:
    return LeaderboardSpec(Scope.SOLO, period=period.around(day), order=order)


def deal(setup: Setup, order: Order) -> LeaderboardSpec:
    return LeaderboardSpec(Scope.DEAL, setup.variant, order=order, deal=setup.deal)


def streaks(streak: Streak, span: Span) -> LeaderboardSpec:
    scope = {Streak.DAILY: Scope.DAILY_STREAK, Streak.SOLO: Scope.SOLO_STREAK}[streak]
    return LeaderboardSpec(scope, order=span)


def of_game(game: Game, order: Order) -> LeaderboardSpec | None:
    """The first leaderboard of a game's mode, if that one ranks single games."""
    match game.mode.leaderboards:
        case [Scope.DAILY, *_]:
            return daily(game.attempt.daily_id, order)
        case [Scope.SOLO, *_]:
            return LeaderboardSpec(Scope.SOLO, order=order)
        case [Scope.DEAL, *_]:
            return deal(game.setup, order)
    return None
