"""Reading the boards."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from games.daily.days import today
from games.players.models import Player
from games.visibility import is_sealed
from leaderboards.moderation.effects import voiding_of
from leaderboards.ranking.orders import Order
from leaderboards.results.models import Result
from leaderboards.standings import names
from leaderboards.standings.models import Entry


class Standing(NamedTuple):
    rank: int
    result: Result
    """On a board of many games: a season's best, a streak's last, a rating's latest."""
    figure: int
    games: int


class Excerpt(NamedTuple):
    total: int
    offset: int
    standings: list[Standing]
    mine: Standing | None


@dataclass(frozen=True)
class Leaderboard:
    name: str | None
    """`None` for one that is to look empty."""

    def excerpt(
        self, viewer: Player | None, limit: int, offset: int = 0, *, find_me: bool = False
    ) -> Excerpt:
        mine = self.standing_of(viewer)
        if find_me and mine:
            offset = (mine.rank - 1) // limit * limit
        return Excerpt(self.total(), offset, self.page(limit, offset), mine)

    def total(self) -> int:
        return self.entries().count()

    def page(self, limit: int, offset: int = 0) -> list[Standing]:
        # The rows before the page are skipped in the index, and never joined.
        first = self.entries().values("key")[offset : offset + 1]
        rows = self.entries().filter(key__gte=first).select_related("result__player")[:limit]
        return [_standing(rank, entry) for rank, entry in enumerate(rows, offset + 1)]

    def standing_of(self, player: Player | None) -> Standing | None:
        if player is None:
            return None
        for entry in (
            self.entries().order_by().filter(player=player).select_related("result__player")
        ):
            return _standing(self.entries().filter(key__lt=entry.key).count() + 1, entry)
        return None

    def entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(board=self.name or "").order_by("key")
        return entries if settings.FREECELL_RANK_GUESTS else entries.filter(account=True)


def _standing(rank: int, entry: Entry) -> Standing:
    return Standing(rank, entry.result, entry.figure, entry.games)


def daily_board(day: date, order: Order) -> Leaderboard:
    """A voided day is empty at once, though its entries take a while to be cleared."""
    return Leaderboard(None if voiding_of(day) else names.daily(day, order))


def solo_board(order: Order, period: names.Period = names.Period.ALL) -> Leaderboard:
    return Leaderboard(names.solo(period, today(), order))


def practice_board(deal: int, order: Order, viewer: Player | None) -> Leaderboard:
    """A sealed deal looks unplayed: a refusal would say which deal is today's."""
    return Leaderboard(None if is_sealed(deal, viewer) else names.practice(deal, order))


def season_board(month: date) -> Leaderboard:
    return Leaderboard(names.season(month))


def streak_board(streak: names.Streak, span: names.Span) -> Leaderboard:
    return Leaderboard(names.streaks(streak, span))


def rating_board() -> Leaderboard:
    return Leaderboard(names.RATINGS)
