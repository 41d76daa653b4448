"""A player's typical time, and how it and their percentile on dailies went from month to month.

It is computed on reading, so it follows rulings at once and needs no rebuilding.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from hashlib import sha256
from statistics import fmean

from django.core.cache import cache
from django.db.models import Exists, OuterRef

from games.daily.days import day_at, days_of, end_of
from games.players.models import Player
from leaderboards.boards.models import DayPoints, DaySummary
from leaderboards.moderation.effects import moderators_rulings
from leaderboards.profiles.timed_games import NEVER, RecentGames, TimedGames
from leaderboards.scoring.monthly import percentile_of_points
from leaderboards.scoring.typical_times import FEWEST_GAMES, typical_time_ms

PLOTTED_MONTHS = 12
_EARLIER_MONTHS_KEPT_S = 600


@dataclass(frozen=True)
class Progress:
    """What `viewer` sees of `player`. A month is given by its first day."""

    player: Player
    viewer: Player | None = None
    until: datetime = NEVER
    """Games that ended later are left out, those of other players too."""

    @cached_property
    def typical_time_ms(self) -> int | None:
        return self._estimate(self._recent) if self._recent else None

    @property
    def games_needed(self) -> int:
        return max(0, FEWEST_GAMES - len(self._recent.games if self._recent else ()))

    @cached_property
    def typical_times(self) -> list[tuple[date, int]]:
        """As it stood after each of the latest months with a game, the oldest first."""
        estimates = (
            (month, self.typical_time_ms if recent is self._recent else self._earlier(recent))
            for month, recent in self._months.items()
        )
        return sorted((month, time_ms) for month, time_ms in estimates if time_ms is not None)

    @cached_property
    def daily_percentiles(self) -> list[tuple[date, int]]:
        """In the same months, the average over the dailies that they and somebody else won."""
        if self.player.is_bot:
            # A day's summary counts only people.
            return []
        contested = Exists(DaySummary.objects.filter(day=OuterRef("day"), winners__gt=1))
        days = [day for month in self._months for day in days_of(month)]
        wins = DayPoints.objects.filter(contested, player=self.player, day__in=days)
        by_month = defaultdict(list)
        for day, points in wins.values_list("day", "points"):
            by_month[day.replace(day=1)].append(percentile_of_points(points))
        return sorted((month, round(fmean(each))) for month, each in by_month.items())

    @cached_property
    def _months(self) -> dict[date, RecentGames]:
        months: dict[date, RecentGames] = {}
        recent = self._recent
        while recent and len(recent.games) >= FEWEST_GAMES:
            months[month := day_at(recent.last_at).replace(day=1)] = recent
            if len(months) == PLOTTED_MONTHS:
                break
            recent = self._games.recent(before=end_of(month - timedelta(days=1)))
        return months

    def _earlier(self, recent: RecentGames) -> int | None:
        """Kept for a while, unless the player's own games change or a moderator rules."""
        inputs = recent, self.viewer.id if self.viewer else None, self._rulings
        key = f"typical-time:{sha256(repr(inputs).encode()).hexdigest()}"
        return cache.get_or_set(key, lambda: self._estimate(recent), _EARLIER_MONTHS_KEPT_S)

    @cached_property
    def _rulings(self) -> int:
        return moderators_rulings().count()

    def _estimate(self, recent: RecentGames) -> int | None:
        if len(recent.games) < FEWEST_GAMES:
            return None
        return typical_time_ms(recent.games, self._games.by_witnesses(recent))

    @cached_property
    def _recent(self) -> RecentGames | None:
        return self._games.recent()

    @cached_property
    def _games(self) -> TimedGames:
        return TimedGames(self.player, self.viewer, self.until)
