"""Which boards there are, by the names under which their entries are stored."""

import re
from datetime import date, timedelta
from enum import StrEnum

from leaderboards.ranking.orders import Order

RATINGS = "race/rating"


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    ALL = "all"

    def around(self, day: date) -> tuple[date, date] | None:
        """Its first day and its last. A week begins on Monday."""
        monday = day - timedelta(days=day.weekday())
        spans = {Period.TODAY: (day, day), Period.WEEK: (monday, monday + timedelta(days=6))}
        return spans.get(self)


class Streak(StrEnum):
    DAILY = "daily"
    SOLO = "solo"


class Span(StrEnum):
    CURRENT = "current"
    LONGEST = "longest"


# A name begins with the kind of game that its board is made of.


def daily(day: date, order: Order) -> str:
    return f"daily/{day}/{order}"


def day_of(board: str) -> date | None:
    found = re.fullmatch(r"daily/([\d-]+)/\w+", board)
    return date.fromisoformat(found[1]) if found else None


def solo(period: Period, day: date, order: Order) -> str:
    span = period.around(day)
    return f"solo/{period}/{span[0]}/{order}" if span else f"solo/{period}/{order}"


def practice(deal: int, order: Order) -> str:
    return f"practice/{deal}/{order}"


def streaks(streak: Streak, span: Span) -> str:
    return f"{streak}/streak/{span}"


def season(month: date) -> str:
    return f"season/{month:%Y-%m}"
