"""Reading a tournament's standings, as a viewer may see them."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, TextField
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from games.competitions.changes import JOINED, UPDATE_STANDING
from games.jobs.queue import waiting
from games.log import Status
from games.outages.heartbeat import confirmed_now
from games.players.models import Player
from games.store.appending import RECORD_RESULT
from games.store.models import Snapshot
from games.tournaments.models import Tournament
from leaderboards.placings.engines import PODIUM_RANKS, Rank
from leaderboards.scoring.tournaments import shared_ranks
from leaderboards.tournaments.models import Standing

_LEADERS_CONSIDERED = 50
_MAX_ON_PODIUM = 10


class StandingRow(NamedTuple):
    rank: int | None
    """None while a blind tournament is running."""
    player: Player
    standing: Standing


class StandingsSlice(NamedTuple):
    total: int
    offset: int
    provisional: bool
    rows: list[StandingRow]
    mine: StandingRow | None


class Standings:
    """One reading of the ranks. Any number of pages and viewers can share it."""

    def __init__(self, tournament: Tournament, among: Collection[str] | None = None) -> None:
        """With the ids `among`, only those players are listed and ranked."""
        self.tournament = tournament
        self.hidden = tournament.hides_games
        # Read this first: if it is false, then no game that has ended is missing from the ranks.
        self.provisional = self.hidden or _is_provisional(tournament)
        # An entrant who has only just joined has no standing yet.
        entrants = tournament.entrants.filter(removed=False).exclude(standing__unranked=True)
        # While it is blind, the total would say who has entered.
        if among is not None and not self.hidden:
            entrants = entrants.filter(player__in=among)
        ordered = list(
            entrants.annotate(
                value=Coalesce("standing__rank_value", 0), then=Coalesce("standing__tiebreak", 0)
            )
            .order_by("-value", "then", "id")
            .values_list("player_id", "value", "then", "standing__computed_at", "player__username")
        )
        self._player_ids = [row[0] for row in ordered]
        self.versions: dict[str | None, object] = {row[0]: row[3:] for row in ordered}
        """By player id. While it stays the same, only the rank in their row can have changed."""
        ranks = shared_ranks(row[1:3] for row in ordered)
        self.ranks = [
            Rank(row[0], rank, row[1] > 0) for row, rank in zip(ordered, ranks, strict=True)
        ]
        """Everyone's, the best first. They are there even while a blind tournament hides them."""
        self._ranks = {one.player_id: one.rank for one in self.ranks}

    @property
    def total(self) -> int:
        return len(self._player_ids)

    def rank_of(self, player_id: str | None) -> int | None:
        return None if self.hidden or player_id is None else self._ranks.get(player_id)

    def page(self, limit: int, offset: int = 0) -> list[StandingRow]:
        return [] if self.hidden else self._rows(self._player_ids[offset : offset + limit])

    def own_rows(self, viewer_ids: Collection[str | None]) -> dict[str, StandingRow]:
        """By player id. In a blind tournament, each row is for that viewer's eyes only."""
        rows = self._rows([each for each in viewer_ids if each and each in self._ranks])
        return {row.player.id: row for row in rows}

    def excerpt(self, viewer: Player | None, limit: int, offset: int = 0) -> StandingsSlice:
        """A page and the viewer's own row."""
        mine = self.own_rows([viewer.id]).get(viewer.id) if viewer else None
        return StandingsSlice(self.total, offset, self.provisional, self.page(limit, offset), mine)

    def page_offset(self, player: Player | None, limit: int, otherwise: int) -> int:
        """Where the page that has the player's row starts."""
        if player is None or self.rank_of(player.id) is None:
            return otherwise
        return self._player_ids.index(player.id) // limit * limit

    def table(self, limit: int, offset: int) -> list[tuple[Any, ...]]:
        """A page as plain values, for thousands of rows.

        They are the rank, the name, whether it is a bot's, the wins, time, moves and points, and
        the cells as JSON. The last five are None for an entrant who has no standing yet.
        """
        sums = (f"standing__{name}" for name in ("wins", "time_ms", "moves", "points"))
        rows = self.tournament.entrants.values_list(
            "player",
            "player__username",
            "player__is_bot",
            *sums,
            Cast("standing__cells", TextField()),
        )
        found = {} if self.hidden else {row[0]: row[1:] for row in rows}
        page = self._player_ids[offset : offset + limit]
        return [(self._ranks[one], *found[one]) for one in page if one in found]

    def podium(self) -> list[StandingRow]:
        """The first three ranks, without entrants who have achieved nothing."""
        return [
            row
            for row in self.page(_MAX_ON_PODIUM)
            if row.rank and row.rank <= PODIUM_RANKS and row.standing.rank_value
        ]

    def leaders_games(self, limit: int) -> list[Snapshot]:
        """The running games of the best-placed entrants who have one."""
        leaders = [] if self.hidden else self._player_ids[:_LEADERS_CONSIDERED]
        running = Snapshot.objects.filter(
            status=Status.PLAYING,
            game__competition=self.tournament,
            game__player__in=leaders,
        ).select_related("game__player")
        return sorted(running, key=lambda one: leaders.index(one.game.player_id))[:limit]

    def _rows(self, player_ids: Sequence[str]) -> list[StandingRow]:
        entrants = self.tournament.entrants.filter(player__in=player_ids)
        found = {one.player_id: one for one in entrants.select_related("player", "standing")}
        return [
            StandingRow(
                self.rank_of(entrant.player_id),
                entrant.player,
                getattr(entrant, "standing", None) or Standing(),
            )
            # An entrant may have left since the ranks were read.
            for entrant in filter(None, map(found.get, player_ids))
        ]


def awaits_results(tournament: Tournament) -> bool:
    """Whether a game is over and not yet in the standings, or an outage may put off the close.

    The checks follow a result's path, so one that moves on between two queries is still found.
    """
    ours = Q(game__competition=tournament, game__tournament_game__entrant__removed=False)
    now = timezone.now()
    late = Q(status=Status.PLAYING, idle_deadline=None, game__fixed_deadline__lte=now)
    overdue = Snapshot.objects.filter(ours, late, game__quarantine=None)
    return (
        (not tournament.cancelled and confirmed_now() < tournament.closes_at <= now)
        or overdue.exists()
        or Snapshot.objects.filter(ours, game__in=waiting(RECORD_RESULT).values("key")).exists()
        or waiting(UPDATE_STANDING)
        .filter(key__startswith=f"{tournament.id}:")
        .exclude(detail=JOINED)
        .exists()
    )


def _is_provisional(tournament: Tournament) -> bool:
    held = tournament.entrants.filter(removed=False, standing__held=True)
    return awaits_results(tournament) or held.exists()
