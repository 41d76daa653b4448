"""One player's results in some modes, with the rulings in force applied."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from django.utils import timezone

from games.daily.days import end_of
from games.daily.models import OVERTIME
from games.modes import Scope, kinds_feeding
from leaderboards.moderation.effects import is_held, is_removed, voided_days
from leaderboards.results.models import Result
from leaderboards.scoring.streaks import Streaks, daily_streaks, next_day, streaks


@dataclass(frozen=True)
class PlayerResults:
    results: list[Result]
    """In the order in which they ended."""
    held: set[Result]
    removed: set[Result]
    voided_days: set[date]

    @classmethod
    def read(
        cls, player_id: str, kinds: Collection[str], deal: int | None = None
    ) -> "PlayerResults":
        own = Result.objects.filter(player_id=player_id, kind__in=kinds)
        if deal:
            own = own.filter(deal=deal)
        rows = list(
            own.annotate(held=is_held(), removed=is_removed()).order_by("finished_at", "pk")
        )
        held: set[Result] = {row for row in rows if row.held}
        removed: set[Result] = {row for row in rows if row.removed}
        voided = voided_days() if any(row.day for row in rows) else set()
        return cls(list(rows), held - removed, removed, voided)

    def feeding(self, scope: Scope) -> "PlayerResults":
        """Only the results of modes that count toward the leaderboards of this scope."""
        kinds = kinds_feeding(scope)
        return replace(self, results=[result for result in self.results if result.kind in kinds])

    @cached_property
    def counted(self) -> list[Result]:
        """The results that are not held, removed, voided or hinted."""
        return [result for result in self.results if self._counts(result)]

    def win_streaks(self) -> Streaks[Result]:
        """A held win neither extends nor ends a streak."""
        return streaks(self._win(result) for result in self.results if result not in self.held)

    def daily_streaks(self) -> tuple[Streaks[Result], datetime | None]:
        """Also returns when the current streak expires, unless another daily is won."""
        skipped = self.voided_days | {result.day for result in self.held if result.day}
        found = daily_streaks({r.day: self._win(r) for r in self.results if r.day}, skipped)
        if found.current and (last_day := found.current.last.day):
            expires_at = end_of(next_day(last_day, skipped)) + OVERTIME
            if expires_at > timezone.now():
                return found, expires_at
        return Streaks(None, found.longest), None

    def _counts(self, result: Result) -> bool:
        moderated = result in self.held or result in self.removed or result.day in self.voided_days
        return not (moderated or result.hinted)

    def _win(self, result: Result) -> Result | None:
        return result if result.won and self._counts(result) else None
