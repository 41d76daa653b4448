"""One player's results of some kinds of game, as the rulings leave them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from django.utils import timezone

from games.daily.days import end_of
from games.daily.models import OVERTIME
from games.modes import Mode, Scope, kinds_feeding
from games.players.models import Player
from leaderboards.moderation.effects import is_held, is_removed, void_days
from leaderboards.results.models import Result
from leaderboards.scoring.streaks import Streaks, daily_streaks, next_day, streaks


@dataclass(frozen=True)
class PlayerResults:
    results: list[Result]
    """In the order in which they ended."""
    held: set[Result]
    out: set[Result]
    void: set[date]

    @classmethod
    def read(
        cls, player_id: str, kinds: Collection[str], deal: int | None = None
    ) -> "PlayerResults":
        own = Result.objects.filter(player_id=player_id, kind__in=kinds).order_by(
            "finished_at", "pk"
        )
        rows = list(
            (own.filter(deal=deal) if deal else own).annotate(held=is_held(), out=is_removed())
        )
        held: set[Result] = {row for row in rows if row.held}
        out: set[Result] = {row for row in rows if row.out}
        void = void_days() if any(row.day for row in rows) else set()
        return cls(list(rows), held - out, out, void)

    def feeding(self, scope: Scope) -> "PlayerResults":
        """Only the results of modes that count toward such leaderboards."""
        kinds = kinds_feeding(scope)
        return replace(self, results=[result for result in self.results if result.kind in kinds])

    @cached_property
    def standing(self) -> list[Result]:
        return [result for result in self.results if self._stands(result)]

    def win_streaks(self) -> Streaks[Result]:
        """A held win neither counts nor ends a streak."""
        return streaks(self._win(result) for result in self.results if result not in self.held)

    def daily_streaks(self) -> tuple[Streaks[Result], datetime | None]:
        """With the instant at which the current one lapses, unless another day is won."""
        aside = self.void | {result.day for result in self.held if result.day}
        found = daily_streaks({r.day: self._win(r) for r in self.results if r.day}, aside)
        if found.current and (last_day := found.current.last.day):
            lapses_at = end_of(next_day(last_day, aside)) + OVERTIME
            if lapses_at > timezone.now():
                return found, lapses_at
        return Streaks(None, found.longest), None

    def _stands(self, result: Result) -> bool:
        left_out = result in self.held or result in self.out or result.day in self.void
        return not (left_out or result.hinted)

    def _win(self, result: Result) -> Result | None:
        return result if result.won and self._stands(result) else None


def streak_at_stake(player: Player, mode: Mode, day: date) -> int:
    """The length of the streak that would end if the player lost such a game, begun on `day`."""
    if Scope.SOLO_STREAK in mode.leaderboards:
        run = PlayerResults.read(player.id, kinds_feeding(Scope.SOLO_STREAK)).win_streaks().current
        return run.length if run else 0
    if Scope.DAILY_STREAK not in mode.leaderboards:
        return 0
    record = PlayerResults.read(player.id, kinds_feeding(Scope.DAILY_STREAK))
    run = record.daily_streaks()[0].current
    # Yesterday's attempt can still be running after today's is won.
    comes_before = run and run.last.day and run.last.day < day
    return run.length if run and comes_before and day not in record.void else 0
