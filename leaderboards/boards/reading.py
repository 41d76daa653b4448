"""Reading a leaderboard: its pages, and one player's rank."""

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
    """If the row covers many games: a season's best, a streak's last, or a rating's latest."""
    value: int
    """What the row is ranked by. It is `figure` in the API and in CSV files."""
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

    def entries(self) -> QuerySet[Entry]:
        """In the order of rank."""
        # A hidden leaderboard runs the same queries as an empty one: no entry is stored under "".
        # The `key` in `order_by` is another one, the entry's sort key.
        key = "" if self.hidden else self.spec.key
        entries = Entry.objects.filter(leaderboard=key).order_by("key")
        return entries if settings.FREECELL_RANK_GUESTS else entries.filter(account=True)

    def total(self) -> int:
        return self.entries().count()

    def page(self, limit: int, offset: int = 0) -> list[LeaderboardRow]:
        # The rows before the page are skipped in the index, and never joined.
        first = self.entries().values("key")[offset : offset + 1]
        entries = self.entries().filter(key__gte=first).select_related("result__player")[:limit]
        return [_row(rank, entry) for rank, entry in enumerate(entries, offset + 1)]

    def row_of(self, player: Player | None) -> LeaderboardRow | None:
        if player is None:
            return None
        try:
            entry = self.entries().select_related("result__player").get(player=player)
        except Entry.DoesNotExist:
            return None
        return _row(self.entries().filter(key__lt=entry.key).count() + 1, entry)

    def excerpt(
        self, viewer: Player | None, limit: int, offset: int = 0, *, find_me: bool = False
    ) -> LeaderboardSlice:
        """A page and the viewer's own row. With `find_me`, the page that has that row."""
        mine = self.row_of(viewer)
        if find_me and mine:
            offset = (mine.rank - 1) // limit * limit
        return LeaderboardSlice(self.total(), offset, self.page(limit, offset), mine)

    def why_not_listed(self, player: Player) -> str | None:
        """For the player's latest moderated game here: "removed", "voided" or "held". Else None."""
        results = self._results_of(player).annotate(why=why_not_counted())
        moderated = results.filter(why__in=["removed", "voided", "held"]).order_by("finished_at")
        return moderated.values_list("why", flat=True).last()

    def _results_of(self, player: Player) -> QuerySet[Result]:
        """The player's results that belong to this leaderboard, whether they count or not."""
        results = player.results.filter(kind__in=kinds_feeding(self.spec.scope))
        match self.spec:
            case LeaderboardSpec(scope=Scope.DEAL, deal=int(deal)):
                return results.filter(deal=deal)
            case LeaderboardSpec(scope=Scope.RATING):
                return results.filter(game__finish__result__race__public=True)
            case LeaderboardSpec(scope=Scope.SOLO, period=(first, _)):
                return results.filter(finished_at__gte=end_of(first - timedelta(days=1)))
            case LeaderboardSpec(period=(first, last)):
                return results.filter(day__range=(first, last))
        return results


def leaderboard(spec: LeaderboardSpec, viewer: Player | None = None) -> Leaderboard:
    """The leaderboard as this viewer may see it."""
    # A voided day is empty at once, though its entries take a while to be deleted.
    voided = spec.scope is Scope.DAILY and spec.period and voiding_of(spec.period.first)
    # A sealed deal looks unplayed, because a refusal would reveal which deal is today's.
    sealed = spec.deal and is_sealed(Setup.from_deal(spec.deal, spec.variant), viewer)
    return Leaderboard(spec, hidden=bool(voided or sealed))


def _row(rank: int, entry: Entry) -> LeaderboardRow:
    return LeaderboardRow(rank, entry.result, entry.value, entry.games)
