"""A player's statistics. They show no cards or deal numbers, so the seal does not apply."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import product
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.daily.days import days_of, end_of
from games.log.fields import is_id
from games.modes import Scope, kinds_feeding, kinds_where
from games.players.models import Player
from games.players.names import name_key
from games.refusal import Refusal, gettext_noop
from games.rules import FREECELL, find_variant
from games.solver import Difficulty
from leaderboards.boards import specs
from leaderboards.moderation.effects import counts_as_won, why_not_counted
from leaderboards.profiles.progress import Progress
from leaderboards.profiles.totals import Group, Totals, totals_by_group
from leaderboards.puzzles.rating import skill_of
from leaderboards.results.models import Result
from leaderboards.results.visible import results_by
from leaderboards.scoring.puzzle_skills import PuzzleSkill
from leaderboards.scoring.skills import Skill
from leaderboards.trophies.reading import Trophies, trophies_won_by

BEST_TIMES = 5
PLOTTED = 100
"""How many of the latest wins and ratings the plots show."""
_MARGIN = timedelta(days=3)


class Selection(NamedTuple):
    """Some of a player's games."""

    ranked: bool
    variant: str | None = None
    """None for all."""

    def includes(self, group: Group) -> bool:
        return group.ranked == self.ranked and self.variant in (None, group.variant)


RANKED = Selection(ranked=True)


class StreakLengths(NamedTuple):
    current: int
    longest: int


class Win(NamedTuple):
    finished_at: datetime
    time_ms: int
    moves: int
    par: int | None


class DailyResult(NamedTuple):
    result: Result
    why_not_counted: str


@dataclass(frozen=True)
class Profile:
    """What `viewer` sees of `player`. Nothing here loads a row per game."""

    player: Player
    viewer: Player | None = None

    def totals(self, selection: Selection = RANKED) -> Totals:
        return Totals.of(part for group, part in self._totals.items() if selection.includes(group))

    def totals_by_difficulty(self, selection: Selection) -> Iterator[tuple[str, Totals]]:
        """From easy to very hard, and then "" for the deals that have no difficulty yet."""
        for level in (*Difficulty, ""):
            totals = Totals.of(
                part
                for group, part in self._totals.items()
                if selection.includes(group) and (group.difficulty or "") == level
            )
            if totals.played:
                yield level, totals

    def selections(self, *, ranked: bool) -> list[Selection]:
        """One for each variant that was played, the most played first."""
        played = {
            Selection(ranked, group.variant) for group in self._totals if group.ranked == ranked
        }
        return sorted(played, key=lambda each: (-self.totals(each).played, each.variant))

    def best_times(self, selection: Selection = RANKED) -> list[Result]:
        order = "time_ms", "moves", "finished_at", "pk"
        best = self._wins(selection).filter(paused=False).order_by(*order).values("pk")[:BEST_TIMES]
        return list(Result.objects.filter(pk__in=best).order_by(*order))

    def latest_wins(self, selection: Selection) -> list[Win]:
        """The oldest first."""
        latest = self._wins(selection).order_by("-finished_at").values_list(*Win._fields)
        return [Win(*row) for row in latest[:PLOTTED]][::-1]

    @property
    def win_streak(self) -> StreakLengths:
        return self._streak(specs.Streak.SOLO)

    @property
    def daily_streak(self) -> StreakLengths:
        return self._streak(specs.Streak.DAILY)

    def other_streaks(self) -> list[tuple[str, bool, StreakLengths]]:
        """All but classic FreeCell's win streak: each one's variant, strictness and lengths."""
        solo, strict = specs.Streak.SOLO, specs.Streak.STRICT
        return [
            (variant, streak is strict, lengths)
            for variant, streak in product(self._ranked_variants, (solo, strict))
            if (variant, streak) != (FREECELL.key, solo)
            and (lengths := self._streak(streak, variant)).longest
        ]

    @cached_property
    def ratings(self) -> list[tuple[datetime, Skill]]:
        """After each of the latest races, the oldest first."""
        latest = self.player.ratings.order_by("-races")
        rows = latest.values_list("result__ended_at", "mu", "sigma", "races")[:PLOTTED]
        return [(at, Skill(mu, sigma, races)) for at, mu, sigma, races in rows][::-1]

    @property
    def skill(self) -> Skill | None:
        return self.ratings[-1][1] if self.ratings else None

    @cached_property
    def puzzle_skill(self) -> PuzzleSkill | None:
        return skill_of(self.player)

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.player, self.viewer)

    def trophies(self) -> Trophies:
        return trophies_won_by(self.player, self.viewer)

    def dailies_of(self, month: date) -> dict[date, DailyResult]:
        days = days_of(month)
        results = self.player.results.filter(
            kind__in=kinds_feeding(Scope.DAILY),
            day__range=(days[0], days[-1]),
            # Only so that the index can skip the other months.
            finished_at__range=(end_of(days[0]) - _MARGIN, end_of(days[-1]) + _MARGIN),
        )
        annotated = results.annotate(why=why_not_counted())
        return {each.day: DailyResult(each, each.why) for each in annotated if each.day}

    @cached_property
    def _results(self) -> QuerySet[Result]:
        return results_by(self.player, self.viewer)

    @cached_property
    def _totals(self) -> dict[Group, Totals]:
        return totals_by_group(self._results, self.player)

    def _wins(self, selection: Selection) -> QuerySet[Result]:
        kinds = kinds_where(lambda mode: mode.ranked == selection.ranked)
        wins = self._results.filter(counts_as_won(Q(player=self.player)), kind__in=kinds)
        return wins.filter(variant=selection.variant) if selection.variant else wins

    def _streak(self, streak: specs.Streak, variant: str = FREECELL.key) -> StreakLengths:
        keys = self._streak_keys(streak, variant)
        return StreakLengths(*(self._streak_entries.get(key, 0) for key in keys))

    def _streak_keys(self, streak: specs.Streak, variant: str) -> list[str]:
        each = (specs.streaks(streak, span, find_variant(variant)) for span in specs.Span)
        return [spec.for_bots(self.player.is_bot).key for spec in each]

    @cached_property
    def _ranked_variants(self) -> list[str]:
        played = (each.variant for each in self.selections(ranked=True) if each.variant)
        return list(dict.fromkeys([FREECELL.key, *played]))

    @cached_property
    def _streak_entries(self) -> dict[str, int]:
        """The streak leaderboards have an entry for every player with a streak, even a guest."""
        streaks = product(specs.Streak, self._ranked_variants)
        keys = [key for streak, variant in streaks for key in self._streak_keys(streak, variant)]
        unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        entries = self.player.entries.filter(unexpired, leaderboard__in=keys)
        return dict(entries.values_list("leaderboard", "value"))


def player_named(name: str) -> Player:
    return _found(Player.objects.filter(name_key=name_key(name)).first())


def player_with_id(player_id: str) -> Player:
    """An adopted guest's id leads to its account."""
    player = Player.objects.filter(id=player_id).first() if is_id(player_id) else None
    if player and player.erased:
        player = Player.objects.filter(adoptions__guest=player).first()
    return _found(player)


def _found(player: Player | None) -> Player:
    if player is None or player.erased:
        raise Refusal("not_found", gettext_noop("There is no such player"))
    return player
