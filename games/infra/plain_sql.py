"""The reads that every game makes several times, in plain SQL.

Django takes five to fifty times longer to build such a query than the database takes to answer it.
"""

from collections.abc import Collection
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import connection


def rows(sql: str, *params: str | int | datetime) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(sql, [adapt(one) if isinstance(one, datetime) else one for one in params])
        return cursor.fetchall()  # type: ignore[no-any-return]


def event_texts(game_id: str, after: int) -> list[str]:
    sql = "SELECT body FROM store_event WHERE game_id = %s AND seq > %s ORDER BY seq"
    return [body for (body,) in rows(sql, game_id, after)]


class Open(NamedTuple):
    """A player's open game or, with no kind, a race that is counting down with them ready."""

    id: str
    kind: str
    in_time: bool
    """Whether its deadline is still ahead."""


def open_games(player_id: str, now: datetime, idle_kinds: Collection[str]) -> list[Open]:
    """The newest come first.

    It reads only the games with a fixed deadline ahead, and the latest of each of `idle_kinds`.
    With a join, SQLite would start from all of the site's open games instead of the player's.
    """
    own = "SELECT id, kind, started_at FROM store_game WHERE player_id = %s AND fixed_deadline"
    latest = f"""
        UNION ALL SELECT * FROM ({own} IS NULL AND kind = %s ORDER BY started_at DESC LIMIT 1) one
    """
    snapshot = "FROM store_snapshot WHERE game_id = game.id"
    sql = f"""
        SELECT id, kind, (SELECT COALESCE(idle_deadline > %s, true) {snapshot}), started_at
        FROM ({own} > %s {latest * len(idle_kinds)}) game
        WHERE (SELECT status {snapshot}) = 'playing'
        UNION ALL
        SELECT race_id, '', true, starts_at
        FROM races_racer JOIN races_race race ON race.id = race_id
        WHERE player_id = %s AND ready AND starts_at IS NOT NULL AND NOT dealt
        ORDER BY started_at DESC
    """
    of_kinds = (param for kind in idle_kinds for param in (player_id, kind))
    return [Open(*row[:3]) for row in rows(sql, now, player_id, now, *of_kinds, player_id)]


def days_with_rulings() -> list[date]:
    """Nearly every day has none, and then no effect of a ruling needs to be looked up."""
    sql = "SELECT DISTINCT daily_id FROM moderation_ruling WHERE daily_id IS NOT NULL"
    return [day for (day,) in rows(sql)]


def players_of_same_browser(player_id: str) -> list[str]:
    """The other players who have used a browser that this one has."""
    sql = """
        SELECT other.player_id
        FROM players_playerbrowser own JOIN players_playerbrowser other USING (browser)
        WHERE own.player_id = %s AND other.player_id != own.player_id
    """
    return [other for (other,) in rows(sql, player_id)]


def is_being_ranked(game_id: str) -> bool:
    """Whether a job has yet to record the game's result, or to rank its player."""
    sql = """
        SELECT 1 FROM jobs_job WHERE "key" = %s AND kind = 'record_result' AND due_at IS NOT NULL
        UNION ALL
        SELECT 1 FROM jobs_job WHERE "key" = (SELECT player_id FROM store_game WHERE id = %s)
        AND kind = 'rank_player' AND due_at IS NOT NULL
    """
    return bool(rows(sql, game_id, game_id))
