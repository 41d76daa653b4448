"""Reading the boards."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from games.daily.days import end_of
from games.modes import Scope, kinds_feeding
from games.players.models import Player
from games.rules import Setup
from games.visibility import is_sealed
from leaderboards.boards.models import Entry
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.moderation.effects import voiding_of, why_not_counted
from leaderboards.results.models import Result


class LeaderboardRow(NamedTuple):
    rank: int
    result: Result
    """On a board of many games: a season's best, a streak's last, a rating's latest."""
    value: int
    games: int


class LeaderboardSlice(NamedTuple):
    total: int
    offset: int
    rows: list[LeaderboardRow]
    mine: LeaderboardRow | None


@dataclass(frozen=True)
class Leaderboard:
    spec: LeaderboardSpec
    hidden: bool
    """A hidden leaderboard looks empty."""

    def excerpt(
        self, viewer: Player | None, limit: int, offset: int = 0, *, find_me: bool = False
    ) -> LeaderboardSlice:
        mine = self.row_of(viewer)
        if find_me and mine:
            offset = (mine.rank - 1) // limit * limit
        return LeaderboardSlice(self.total(), offset, self.page(limit, offset), mine)

    def total(self) -> int:
        return self.entries().count()

    def page(self, limit: int, offset: int = 0) -> list[LeaderboardRow]:
        # The rows before the page are skipped in the index, and never joined.
        first = self.entries().values("key")[offset : offset + 1]
        rows = self.entries().filter(key__gte=first).select_related("result__player")[:limit]
        return [_standing(rank, entry) for rank, entry in enumerate(rows, offset + 1)]

    def row_of(self, player: Player | None) -> LeaderboardRow | None:
        if player is None:
            return None
        for entry in (
            self.entries().order_by().filter(player=player).select_related("result__player")
        ):
            return _standing(self.entries().filter(key__lt=entry.key).count() + 1, entry)
        return None

    def why_not_listed(self, player: Player) -> str | None:
        """What moderation did to the latest of the player's games that it keeps off this one."""
        results = self._results_of(player).annotate(why=why_not_counted())
        moderated = results.filter(why__in=["removed", "voided", "held"]).order_by("finished_at")
        return moderated.values_list("why", flat=True).last()

    def _results_of(self, player: Player) -> QuerySet[Result]:
        spec = self.spec
        results = player.results.filter(kind__in=kinds_feeding(spec.scope))
        if spec.deal:
            return results.filter(deal=spec.deal)
        if spec.scope is Scope.RATING:
            return results.filter(game__finish__result__race__public=True)
        if spec.period is None:
            return results
        if spec.scope is Scope.SOLO:
            return results.filter(finished_at__gte=end_of(spec.period.first - timedelta(days=1)))
        return results.filter(day__range=spec.period)

    def entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(board="" if self.hidden else self.spec.key).order_by("key")
        return entries if settings.FREECELL_RANK_GUESTS else entries.filter(account=True)


def _standing(rank: int, entry: Entry) -> LeaderboardRow:
    return LeaderboardRow(rank, entry.result, entry.figure, entry.games)


def leaderboard(spec: LeaderboardSpec, viewer: Player | None = None) -> Leaderboard:
    """The leaderboard as this viewer may see it."""
    # A voided day is empty at once, though its entries take a while to be deleted.
    voided = spec.scope is Scope.DAILY and spec.period and voiding_of(spec.period.first)
    # A sealed deal looks unplayed, since a refusal would tell which deal is today's.
    sealed = spec.deal and is_sealed(Setup.from_deal(spec.deal, spec.variant), viewer)
    return Leaderboard(spec, hidden=bool(voided or sealed))
