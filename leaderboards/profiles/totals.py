"""Sums and bests of a player's games, by variant and difficulty."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, F, Min, Q, QuerySet, Sum

from games.modes import MODES
from games.players.models import Player
from leaderboards.moderation.effects import counts_as_played, counts_as_won
from leaderboards.results.models import Result


class Group(NamedTuple):
    kind: str
    variant: str
    difficulty: str | None
    """None until the deal has been measured, and blank if it has no difficulty."""

    @property
    def ranked(self) -> bool:
        return MODES[self.kind].ranked


@dataclass(frozen=True)
class Totals:
    """Everything but `played` is about the wins."""

    played: int
    won: int = 0
    total_time_ms: int = 0
    total_moves: int = 0
    best_time_ms: int | None = None
    fewest_moves: int | None = None
    with_par: int = 0
    total_over_par: int = 0

    @classmethod
    def of(cls, parts: Iterable["Totals"]) -> "Totals":
        parts = list(parts)
        return cls(
            played=sum(part.played for part in parts),
            won=sum(part.won for part in parts),
            total_time_ms=sum(part.total_time_ms for part in parts),
            total_moves=sum(part.total_moves for part in parts),
            best_time_ms=_least(part.best_time_ms for part in parts),
            fewest_moves=_least(part.fewest_moves for part in parts),
            with_par=sum(part.with_par for part in parts),
            total_over_par=sum(part.total_over_par for part in parts),
        )

    @property
    def win_rate(self) -> int | None:
        """In percent, rounded down, so that 100 means no loss at all."""
        return 100 * self.won // self.played if self.played else None

    @property
    def average_time_ms(self) -> int | None:
        return self.total_time_ms // self.won if self.won else None

    @property
    def average_moves(self) -> float | None:
        return self.total_moves / self.won if self.won else None

    @property
    def average_over_par(self) -> float | None:
        return self.total_over_par / self.with_par if self.with_par else None


def totals_by_group(results: QuerySet[Result], player: Player) -> dict[Group, Totals]:
    """For the player's results, the database reads only the index `player_statistics`."""
    # In the index's order, so that grouping needs no sort.
    groups = results.values_list("kind", "variant", "deal_difficulty")
    # In the order of the fields of `Totals`.
    wins = groups.filter(counts_as_won(Q(player=player))).annotate(
        wins=Count("*"),
        total_time_ms=Sum("time_ms"),
        total_moves=Sum("moves"),
        best_time_ms=Min("time_ms", filter=Q(paused=False)),
        fewest_moves=Min("moves"),
        with_par=Count("par"),
        total_over_par=Sum(F("moves") - F("par"), default=0),
    )
    of_wins = {row[:3]: row[3:] for row in wins}
    played = groups.filter(counts_as_played(Q(player=player))).annotate(games=Count("*"))
    return {Group(*row[:3]): Totals(row[3], *of_wins.get(row[:3], ())) for row in played}


def _least(values: Iterable[int | None]) -> int | None:
    return min((value for value in values if value is not None), default=None)
