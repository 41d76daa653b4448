"""Reading the games that a typical time comes from. Each read stops after a fixed number."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from games.access import listed_for
from games.competitions.models import Competition
from games.infra.plain_sql import rows
from games.log import Status
from games.modes import kinds_where, ranked_kinds
from games.outages.heartbeat import confirmed_now
from games.players.models import Player
from games.rules import FREECELL
from leaderboards.moderation.effects import counts_as_timed
from leaderboards.results.models import Result
from leaderboards.scoring import typical_times
from leaderboards.scoring.typical_times import TimedGame

# A witness's pace is taken from about the time of the player's games, since people improve.
_WITNESSES_UNTIL = timedelta(days=7)
NEVER = datetime(9999, 1, 1, tzinfo=UTC)
_FIELDS = "pk", "player", "deal", "deal_difficulty", "status", "hinted", "time_ms", "finished_at"

# The ORM cannot limit each part of a union on SQLite. These only pick candidates from an index,
# and the rulings are applied afterwards. A blind game must not even take another's place.
_CANDIDATES = """
    SELECT game_id FROM (
        SELECT game_id FROM results_result result
        WHERE NOT hinted AND variant = %s AND kind IN ({kinds}) AND {rest} LIMIT {limit}
    ) candidates
"""
_ON_A_DEAL = """
    deal = %s AND player_id <> %s AND finished_at < %s
    AND (SELECT is_bot FROM players_player WHERE id = result.player_id) = %s
    ORDER BY game_id
"""
_OF_A_WITNESS = """
    player_id = %s AND finished_at < %s AND NOT EXISTS (
        SELECT 1 FROM store_game game
        JOIN competitions_competition competition ON competition.id = game.competition_id
        WHERE game.id = result.game_id AND competition.blind AND competition.closes_at > %s
    )
    ORDER BY finished_at DESC, game_id
"""


class RecentGames(NamedTuple):
    games: list[TimedGame]
    last_at: datetime


class TimedGames:
    """The ranked classic games that count, and that the viewer may find.

    Those of an open blind event are left out even for their own player.
    """

    def __init__(self, player: Player, viewer: Player | None, until: datetime = NEVER) -> None:
        self._player, self._viewer, self._until = player, viewer, until

    def recent(self, before: datetime = NEVER) -> RecentGames | None:
        """The player's own, or None if there are none."""
        latest = "player = %s AND finished_at < %s ORDER BY finished_at DESC, pk LIMIT %s"
        found = self._read(
            latest, self._player.id, min(before, self._until), typical_times.RECENT_GAMES
        )
        if not found:
            return None
        # SQLite gives a time without its zone.
        last_at = found[0][1].replace(tzinfo=found[0][1].tzinfo or UTC)
        return RecentGames([game for game, _ in found], last_at)

    def by_witnesses(self, own: RecentGames) -> set[TimedGame]:
        """Games' ids are random, so the first few on a deal are a fair sample of its crowd."""
        deals = sorted({game.deal for game in own.games if game.won})
        on_deals = [(deal, self._player.id, self._until, self._player.is_bot) for deal in deals]
        shared = self._among(_ON_A_DEAL, on_deals, typical_times.WITNESSES_PER_DEAL)
        times = min(own.last_at + _WITNESSES_UNTIL, self._until), confirmed_now()
        followed = [(one, *times) for one in typical_times.witnesses_to_follow(shared)]
        return shared | self._among(_OF_A_WITNESS, followed, typical_times.GAMES_PER_WITNESS)

    def _among(self, rest: str, parts: Collection[Sequence[Any]], limit: int) -> set[TimedGame]:
        """Each part has the parameters of `rest`."""
        if not parts:
            return set()
        kinds = ranked_kinds()
        one = _CANDIDATES.format(kinds=", ".join(["%s"] * len(kinds)), rest=rest, limit=limit)
        params = (value for part in parts for value in (FREECELL.key, *kinds, *part))
        # As a subquery, PostgreSQL would run it again for each result if its statistics were stale.
        if not (ids := [row[0] for row in rows(" UNION ALL ".join([one] * len(parts)), *params)]):
            return set()
        return {game for game, _ in self._read(f"pk IN ({', '.join(['%s'] * len(ids))})", *ids)}

    def _read(self, where: str, *params: object) -> list[tuple[TimedGame, datetime]]:
        """Each game with the time of its end."""
        counted, its_params = self._counted
        found = rows(f"SELECT * FROM ({counted}) counted WHERE {where}", *its_params, *params)
        return [
            (TimedGame(player, deal, level, status == Status.WON and not hinted, time_ms), ended_at)
            for _, player, deal, level, status, hinted, time_ms, ended_at in found
        ]

    @cached_property
    def _counted(self) -> tuple[str, Sequence[object]]:
        """As SQL, because a year's plot reads it 36 times, and building it takes the longest."""
        blind = Competition.objects.filter(
            pk=OuterRef("game__competition"), blind=True, closes_at__gt=confirmed_now()
        )
        classic = Result.objects.filter(variant=FREECELL.key)
        # Written so that the database does not choose an index of kinds.
        ranked = classic.exclude(kind__in=kinds_where(lambda mode: not mode.ranked))
        counted = listed_for(self._viewer, ranked.filter(counts_as_timed(), ~Exists(blind)))
        return counted.values_list(*_FIELDS).query.sql_with_params()
