"""The leaderboards' part of `games.infra.plain_sql`: what each game and each open page reads."""

from datetime import date, datetime
from typing import Any, NamedTuple

from games.infra.plain_sql import instances, rows
from games.modes import Scope
from games.players.models import Player
from games.store.appending import RECORD_RESULT
from leaderboards.boards.models import Entry
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.game_results import CHECK_WIN
from leaderboards.results.models import Result

_WITH_RESULTS = """
    JOIN results_result result ON result.game_id = entry.result_id
    JOIN players_player player ON player.id = result.player_id
"""
# They are found by player and then sorted. Otherwise the database would walk the whole leaderboard.
_OF_FOLLOWED = """
    SELECT id FROM standings_entry WHERE leaderboard = %s AND player_id IN (
        SELECT followed_id FROM friends_follow WHERE player_id = %s UNION ALL SELECT %s
    )
"""


class Listing(NamedTuple):
    """The entries that a leaderboard lists. Each comes with its result and its player."""

    leaderboard: str
    ranks_guests: bool
    club_id: str | None
    follower_id: str | None

    def count_after(self, key: bytes = b"") -> int:
        # With a needless range of keys, SQLite would search the whole leaderboard for a club.
        after, keys = ('AND "key" > %s', [key]) if key else ("", [])
        [(count,)] = rows(f"SELECT COUNT(*) FROM {self._entries()} {after}", *self._params, *keys)
        return int(count)

    def keys(self, limit: int, offset: int = 0, *, back_from: bytes | None = None) -> list[bytes]:
        """In the order of rank or, with `back_from`, from that key toward the top."""
        bound, order = (">=", "ASC") if back_from is None else ("<=", "DESC")
        sql = f"""
            SELECT "key" FROM {self._entries()} AND "key" {bound} %s
            ORDER BY "key" {order} LIMIT %s OFFSET %s
        """
        return [bytes(key) for (key,) in rows(sql, *self._params, back_from or b"", limit, offset)]

    def starting_at(self, key: bytes, limit: int) -> list[Entry]:
        sql = f"""
            SELECT * FROM {self._entries(_WITH_RESULTS)} AND "key" >= %s ORDER BY "key" LIMIT %s
        """
        return [entry for (entry,) in _with_results(sql, *self._params, key, limit)]

    def values_starting_at(self, key: bytes, limit: int) -> list[tuple[Any, ...]]:
        """As `LeaderboardTable` has them."""
        sql = f"""
            SELECT username, is_bot, value, games, CAST(status = 'won' AS INTEGER), time_ms, moves,
                score, game_id, hash
            FROM {self._entries(_WITH_RESULTS)} AND "key" >= %s ORDER BY "key" LIMIT %s
        """
        return rows(sql, *self._params, key, limit)

    def entry_and_rank(self, player_id: str) -> tuple[Entry, int] | None:
        sql = f"""
            SELECT *, (SELECT COUNT(*) FROM {self._entries(name="ahead")} AND "key" < entry."key")
            FROM {self._entries(_WITH_RESULTS)} AND entry.player_id = %s
        """
        found = _with_results(sql, *self._params, *self._params, player_id)
        return next(((entry, ahead + 1) for entry, ahead in found), None)

    def _entries(self, joins: str = "", name: str = "entry") -> str:
        listed = f"{name}.id IN ({_OF_FOLLOWED})" if self.follower_id else "leaderboard = %s"
        sql = f"standings_entry {name} {joins} WHERE {listed}"
        if not self.ranks_guests:
            sql += " AND account"
        if self.club_id:
            members = "SELECT player_id FROM clubs_membership WHERE club_id = %s"
            sql += f" AND {name}.player_id IN ({members})"
        return sql

    @property
    def _params(self) -> list[str]:
        narrowed_by = self.follower_id, self.follower_id, self.club_id
        return [self.leaderboard, *filter(None, narrowed_by)]


def version_of(key: str) -> str:
    """Empty for a leaderboard that has never changed."""
    sql = "SELECT version FROM standings_leaderboardversion WHERE leaderboard = %s"
    return next((version for (version,) in rows(sql, key)), "")


def current_streak(player_id: str, key: str, now: datetime) -> list[tuple[int, date | None]]:
    """At most one row: its length, and the day of its last win if that was a daily."""
    sql = """
        SELECT value, day FROM standings_entry entry JOIN results_result ON game_id = result_id
        WHERE entry.player_id = %s AND leaderboard = %s AND (expires_at IS NULL OR expires_at > %s)
    """
    return rows(sql, player_id, key, now)


class RankingFacts(NamedTuple):
    """What decides how a game's rank is shown."""

    has_result: bool = False
    is_being_ranked: bool = False
    """Whether a job has yet to record its result, or to rank its player."""
    is_being_checked: bool = False
    """Whether the check for cheating, which may hold it, is still to come."""
    has_rulings: bool = False
    """Whether there is any on its player or its day."""
    site_rulings: int = 0
    """The number of `moderators_rulings`."""
    streak: int | None = None
    """If it is the last win of a current or longest streak, that streak's length."""


def ranking_facts(game_id: str) -> RankingFacts:
    """All in one query, so that they agree with each other."""
    job = 'SELECT 1 FROM jobs_job WHERE due_at IS NOT NULL AND kind = %s AND "key"'
    ruling = "SELECT 1 FROM moderation_ruling WHERE"
    sql = f"""
        SELECT
            EXISTS (SELECT 1 FROM results_result WHERE game_id = game.id),
            EXISTS ({job} = game.id) OR EXISTS ({job} = game.player_id),
            EXISTS ({job} = game.id),
            EXISTS ({ruling} player_id = game.player_id)
                OR EXISTS ({ruling} daily_id = attempt.daily_id),
            (
                SELECT COUNT(*) FROM moderation_ruling
                WHERE moderator_id IS NOT NULL AND competition_id IS NULL
            ),
            (
                SELECT value FROM standings_entry
                WHERE player_id = game.player_id AND result_id = game.id AND scope IN (%s, %s)
                LIMIT 1
            )
        FROM store_game game LEFT JOIN daily_attempt attempt ON attempt.game_id = game.id
        WHERE game.id = %s
    """
    streaks = Scope.DAILY_STREAK.value, Scope.SOLO_STREAK.value
    found = rows(sql, RECORD_RESULT, RANK_PLAYER, CHECK_WIN, *streaks, game_id)
    return RankingFacts(*found[0]) if found else RankingFacts()


def _with_results(sql: str, *params: object) -> list[list[Any]]:
    """Each row as an entry, followed by any other values that it selects."""
    found = []
    for entry, result, player, *others in instances((Entry, Result, Player), sql, *params):
        entry.result, result.player = result, player
        found.append([entry, *others])
    return found
