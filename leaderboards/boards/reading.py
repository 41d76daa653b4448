"""Reading a leaderboard: its pages, and one player's rank."""

from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db.models import Q, QuerySet

from games.clubs.membership import find_club
from games.clubs.models import Club
from games.daily.days import end_of
from games.friends.follows import follower_asking, with_followed
from games.modes import Scope, kinds_feeding
from games.players.ids import ID_LENGTH
from games.players.models import Player
from games.rules import Setup, Variant
from games.seals import is_sealed
from games.solver import Difficulty
from leaderboards.boards.models import Entry
from leaderboards.boards.plain_sql import Listing, version_of
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.moderation.effects import voiding_of, why_not_counted
from leaderboards.results.models import Result

_LONG_FROM = 20
_MEDIAN_KEPT_FOR_S = 30


class LeaderboardRow(NamedTuple):
    rank: int
    result: Result
    """If the row covers many games: a month's best, a streak's last, or a rating's latest."""
    value: int
    """What the row is ranked by. It is `figure` in the API and in CSV files."""
    games: int


class FoundRow(NamedTuple):
    """A row and its position in the index. Counting on from there saves a walk from the top."""

    row: LeaderboardRow
    key: bytes

    def page_offset(self, page_size: int) -> int:
        return (self.row.rank - 1) // page_size * page_size


class LeaderboardSlice(NamedTuple):
    total: int
    offset: int
    rows: list[LeaderboardRow]
    mine: LeaderboardRow | None


class LeaderboardTable(NamedTuple):
    """Thousands of rows as plain values, which are far quicker to read than models."""

    total: int
    offset: int
    rows: list[tuple[Any, ...]]
    """The name, whether it is a bot's, the value, the games, and the result's own: 1 if it is a
    win, the time, the moves, the score, the game's id and the hash."""


@dataclass(frozen=True)
class Leaderboard:
    spec: LeaderboardSpec
    hidden: bool
    """A hidden leaderboard looks empty."""
    club: Club | None = None
    """If set, only its members are listed, and ranks are counted among them."""
    follower_id: str | None = None
    """The same for this player and those whom they follow. It is for nobody else's eyes."""
    ranks_guests: bool = field(default_factory=lambda: settings.FREECELL_RANK_GUESTS)

    @property
    def is_narrowed(self) -> bool:
        """Whether it lists only some players, and counts ranks among them."""
        return bool(self.club or self.follower_id)

    def entries(self) -> QuerySet[Entry]:
        """In the order of rank."""
        entries = ranked_entries().filter(leaderboard=self._stored_under).order_by("key")
        return entries.filter(self._of_listed_players())

    def version(self) -> str:
        """It changes whenever the rows do. Read it before them."""
        if not self.is_narrowed:
            return version_of(self._stored_under)
        # An entry is never changed, but replaced by one with a higher id. So this ignores the
        # results of those who are not listed, and notices players who come, go or are renamed.
        listed = self.entries().order_by("pk").values_list("pk", "player__username")
        return sha256(repr(list(listed)).encode()).hexdigest()[:ID_LENGTH]

    def total(self, known: FoundRow | None = None) -> int:
        if known is None or self.is_narrowed:
            return self._listing.count_after()
        return known.row.rank + self._listing.count_after(known.key)

    def leaders(self) -> list[Result]:
        """The results of the first three rows."""
        return [entry.result for entry in self._listing.starting_at(b"", 3)]

    def median(self) -> Result | None:
        """The result of the middle row or, on a long leaderboard, of a row near it.

        Finding the middle walks half of the index, so there its sort key is kept for some seconds.
        The row itself is always read anew.
        """
        cache_key = f"median:{self._stored_under}:{self.club and self.club.id}:{self.follower_id}"
        if (key := cache.get(cache_key)) is None:
            if len(first := self._listing.keys(_LONG_FROM)) < _LONG_FROM:
                key = first[len(first) // 2] if first else b""
            else:
                key = next(iter(self._listing.keys(1, self.total() // 2)), b"")
                cache.set(cache_key, key, _MEDIAN_KEPT_FOR_S)
        return next((entry.result for entry in self._listing.starting_at(key, 1)), None)

    def page(
        self, limit: int, offset: int = 0, known: FoundRow | None = None
    ) -> list[LeaderboardRow]:
        # The rows before the page are skipped in the index, and never joined.
        if known and 0 <= (back := known.row.rank - 1 - offset) < offset:
            first = self._listing.keys(1, back, back_from=known.key)
        else:
            first = self._listing.keys(1, offset) if offset else [b""]
        entries = self._listing.starting_at(first[0], limit) if first else []
        return [_row(rank, entry) for rank, entry in enumerate(entries, offset + 1)]

    def place_of(self, player: Player | None) -> FoundRow | None:
        if player is None or (found := self._listing.entry_and_rank(player.id)) is None:
            return None
        entry, rank = found
        return FoundRow(_row(rank, entry), entry.key)

    def row_of(self, player: Player | None) -> LeaderboardRow | None:
        place = self.place_of(player)
        return place.row if place else None

    def excerpt(
        self, viewer: Player | None, limit: int, offset: int = 0, *, find_me: bool = False
    ) -> LeaderboardSlice:
        """A page and the viewer's own row. With `find_me`, the page that has that row."""
        place = self.place_of(viewer)
        offset = place.page_offset(limit) if find_me and place else offset
        rows = self.page(limit, offset, place)
        return LeaderboardSlice(self.total(place), offset, rows, place.row if place else None)

    def table(self, limit: int, offset: int, find: Player | None) -> LeaderboardTable:
        """The page at `offset` or, if the player `find` has a row, the page that has it."""
        place = self.place_of(find)
        offset = place.page_offset(limit) if place else offset
        first = self._listing.keys(1, offset)
        rows = self._listing.values_starting_at(first[0], limit) if first else []
        return LeaderboardTable(self.total(place), offset, rows)

    def why_not_listed(self, player: Player) -> str | None:
        """For the player's latest moderated game here: "removed", "voided" or "held". Else None."""
        if player.is_bot != self.spec.bots:
            return None
        results = _results_for(self.spec).filter(player=player).annotate(why=why_not_counted())
        if self.club:
            results = results.filter(player__memberships__club=self.club)
        moderated = results.filter(why__in=["removed", "voided", "held"]).order_by("-finished_at")
        return moderated.values_list("why", flat=True).first()

    def _of_listed_players(self) -> Q:
        listed = Q(player__in=self.club.memberships.values("player")) if self.club else Q()
        if self.follower_id:
            listed &= Q(player__in=with_followed(self.follower_id))
        return listed

    @property
    def _listing(self) -> Listing:
        """`entries`, in plain SQL."""
        club_id = self.club.id if self.club else None
        return Listing(self._stored_under, self.ranks_guests, club_id, self.follower_id)

    @property
    def _stored_under(self) -> str:
        """A hidden leaderboard runs the same queries as an empty one, with a key that none has."""
        return "" if self.hidden else self.spec.key


def leaderboard(
    spec: LeaderboardSpec,
    viewer: Player | None = None,
    club: Club | None = None,
    *,
    following: bool = False,
) -> Leaderboard:
    """The leaderboard as this viewer may see it. The caller has checked that they see the club.

    With `following`, it has only the viewer and those they follow, and refuses a visitor.
    """
    follower_id = follower_asking(viewer) if following else None
    # A voided day is empty at once, though its entries take a while to be deleted.
    voided = spec.scope is Scope.DAILY and spec.period and voiding_of(spec.period.first)
    # A sealed deal looks unplayed, because a refusal would reveal which deal is today's.
    sealed = spec.deal and is_sealed(Setup.from_deal(spec.deal, spec.variant), viewer)
    return Leaderboard(spec, hidden=bool(voided or sealed), club=club, follower_id=follower_id)


def find_leaderboard(
    spec: LeaderboardSpec,
    viewer: Player | None,
    variant: Variant,
    club_id: str,
    *,
    bots: bool,
    following: bool,
) -> Leaderboard:
    """Apply the choices that every leaderboard takes. Raises `Refusal`."""
    club = find_club(club_id, viewer) if club_id else None
    return leaderboard(spec.in_variant(variant).for_bots(bots), viewer, club, following=following)


def ranked_entries() -> QuerySet[Entry]:
    """Guests' entries are always stored, so that the operator can change whether they count."""
    entries = Entry.objects.all()
    return entries if settings.FREECELL_RANK_GUESTS else entries.filter(account=True)


def _results_for(spec: LeaderboardSpec) -> QuerySet[Result]:
    """The results that belong to a leaderboard, whether they count or not."""
    results = Result.objects.filter(kind__in=kinds_feeding(spec.scope), variant=spec.variant.key)
    match spec:
        case LeaderboardSpec(scope=Scope.DEAL, deal=int(deal)):
            return results.filter(deal=deal)
        case LeaderboardSpec(scope=Scope.RATING):
            return results.filter(game__finish__result__race__public=True)
        case LeaderboardSpec(scope=Scope.SOLO, period=period):
            results = results.filter(game__difficulty=spec.difficulty or "")
            if period:
                return results.filter(finished_at__gte=end_of(period.first - timedelta(days=1)))
        case LeaderboardSpec(scope=Scope.SOLO_STREAK, strict=True):
            return results.filter(game__strict=True)
        case LeaderboardSpec(scope=Scope.SOLO_STREAK):
            return results.filter(game__strict=False).exclude(game__difficulty=Difficulty.EASY)
        case LeaderboardSpec(period=(first, last)):
            return results.filter(day__range=(first, last))
    return results


def _row(rank: int, entry: Entry) -> LeaderboardRow:
    return LeaderboardRow(rank, entry.result, entry.value, entry.games)
