"""The days and months that have a podium."""

from datetime import date, datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games.daily.days import days_of, end_of
from games.daily.models import OVERTIME, Daily
from leaderboards.boards import specs
from leaderboards.boards.reading import Leaderboard, leaderboard
from leaderboards.scoring.orders import Order


class TrophyPeriod(NamedTuple):
    day: date
    """A month's last."""
    monthly: bool = False

    @classmethod
    def month_of(cls, day: date) -> "TrophyPeriod":
        return cls(days_of(day)[-1], monthly=True)

    @classmethod
    def from_key(cls, key: str) -> "TrophyPeriod":
        if key.count("-") == 1:
            return cls.month_of(date.fromisoformat(f"{key}-01"))
        return cls(date.fromisoformat(key))

    @property
    def key(self) -> str:
        """As jobs and URLs have it."""
        return f"{self.day:%Y-%m}" if self.monthly else str(self.day)

    def dailies(self) -> QuerySet[Daily]:
        first = self.day.replace(day=1) if self.monthly else self.day
        return Daily.objects.filter(date__range=(first, self.day))

    def deadline(self) -> datetime:
        """When its last attempt expires. A month's last day need not have been dealt."""
        return max([end_of(self.day) + OVERTIME, *(daily.deadline for daily in self.dailies())])

    def leaderboards(self, order: Order = Order.TIME) -> list[Leaderboard]:
        """The people's, and the bots'. A month has only one order."""
        spec = specs.monthly(self.day) if self.monthly else specs.daily(self.day, order)
        return [leaderboard(spec.for_bots(bots)) for bots in (False, True)]
