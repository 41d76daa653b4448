"""The reads that every game makes several times, in plain SQL.

Django takes five to fifty times longer to build such a query than the database takes to answer it.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)


def rows(sql: str, *params: Any) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(sql, [adapt(one) if isinstance(one, datetime) else one for one in params])
        return cursor.fetchall()  # type: ignore[no-any-return]


def instances(models: tuple[type[Model], ...], sql: str, *params: object) -> list[list[Any]]:
    """Each row as one instance per model, followed by any other values that it selects.

    The first `*` stands for the models' columns, so `sql` calls each table by its model's name.
    """
    found = map(iter, rows(sql.replace("*", _columns(models), 1), *params))
    return [[*(_instance(model, row) for model in models), *row] for row in found]


def by_id(model: type[M], pk: object) -> M | None:
    meta = model._meta
    sql = f"SELECT * FROM {meta.db_table} {meta.model_name} WHERE {meta.pk.column} = %s"
    return next((one for (one,) in instances((model,), sql, pk)), None)


def session_data(key: str | None, now: datetime) -> str | None:
    sql = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
    return next((data for (data,) in rows(sql, key, now)), None)


def daily_with_attempt(daily: type[M], day: date, player_id: str) -> tuple[M, bool] | None:
    """A day's row of the `daily` model, and whether the player has an attempt at it."""
    sql = """
        SELECT *, EXISTS (SELECT 1 FROM daily_attempt WHERE daily_id = date AND player_id = %s)
        FROM daily_daily daily WHERE date = %s
    """
    found = instances((daily,), sql, player_id, day)
    return next(((one, bool(has_attempt)) for one, has_attempt in found), None)


def day_before(day: date) -> date | None:
    """The latest earlier day that had a daily."""
    sql = "SELECT date FROM daily_daily WHERE date < %s ORDER BY date DESC LIMIT 1"
    return next((earlier for (earlier,) in rows(sql, day)), None)


def stored_logs(game_ids: Sequence[str], after: int) -> list[tuple[str, int, str, bytes | None]]:
    """A game's id with each of its events' `seq` and text, or with -1, a last hash and packed data.

    It is one query, because a log can be packed between two.
    """
    games = f"game_id IN ({', '.join(['%s'] * len(game_ids))})"
    sql = f"""
        SELECT game_id, seq, body, NULL FROM store_event WHERE {games} AND seq > %s
        UNION ALL
        SELECT game_id, -1, last_hash, data FROM store_packedlog WHERE {games} AND last_seq > %s
        ORDER BY 1, 2
    """
    return rows(sql, *game_ids, after, *game_ids, after) if game_ids else []


class Open(NamedTuple):
    """A player's open game or, with no kind, a race that is counting down with them ready."""

    id: str
    kind: str
    in_time: bool
    """Whether its deadline is still ahead."""


def open_games(player_id: str, now: datetime, idle_kinds: Collection[str]) -> list[Open]:
    """The newest come first.

    It reads only the games with a fixed deadline ahead, the latest of each of `idle_kinds`,
    and any that an adoption has put behind that one.
    With a join, SQLite would start from all of the site's open games instead of the player's.
    """
    own = "SELECT id, kind, started_at FROM store_game WHERE player_id = %s AND fixed_deadline"
    latest = f"""
        UNION ALL SELECT * FROM ({own} IS NULL AND kind = %s ORDER BY started_at DESC LIMIT 1) one
    """
    overtaken = """
        UNION ALL SELECT id, kind, started_at
        FROM store_overtakengame overtaken JOIN store_game ON id = game_id
        WHERE overtaken.player_id = %s
    """
    snapshot = "FROM store_snapshot WHERE game_id = game.id"
    sql = f"""
        SELECT id, kind, (SELECT COALESCE(idle_deadline > %s, true) {snapshot}), started_at
        FROM ({own} > %s {latest * len(idle_kinds)} {overtaken}) game
        WHERE (SELECT status {snapshot}) = 'playing'
        UNION ALL
        SELECT race_id, '', true, starts_at
        FROM races_racer JOIN races_race race ON race.id = race_id
        WHERE player_id = %s AND ready AND starts_at IS NOT NULL AND NOT dealt
        ORDER BY started_at DESC
    """
    of_kinds = (param for kind in idle_kinds for param in (player_id, kind))
    return [Open(*row[:3]) for row in rows(sql, now, player_id, now, *of_kinds, *[player_id] * 2)]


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


def count_unread(player_id: str) -> int:
    sql = "SELECT COUNT(*) FROM inbox_item WHERE player_id = %s AND NOT read"
    return int(rows(sql, player_id)[0][0])


def adopted_guests(account_id: str) -> list[str]:
    sql = "SELECT guest_id FROM players_adoption WHERE account_id = %s"
    return [guest_id for (guest_id,) in rows(sql, account_id)]


class OnNetwork(NamedTuple):
    player_id: str
    is_account: bool
    joined_at: datetime
    seen_at: datetime


def players_of_same_network(player_id: str, limit: int) -> list[OnNetwork]:
    """The others who were last seen on the network where this player was."""
    sql = """
        SELECT player_id, is_account, date_joined, seen_at
        FROM players_playernetwork JOIN players_player player ON player.id = player_id
        WHERE player_id != %s AND network = (
            SELECT network FROM players_playernetwork WHERE player_id = %s
            ORDER BY seen_at DESC LIMIT 1
        )
        ORDER BY seen_at DESC LIMIT %s
    """
    return [OnNetwork(*row) for row in rows(sql, player_id, player_id, limit)]


@cache
def _columns(models: tuple[type[Model], ...]) -> str:
    return ", ".join(
        f'{model._meta.model_name}."{field.column}"'
        for model in models
        for field in model._meta.concrete_fields
    )


def _instance(model: type[M], row: Iterator[Any]) -> M:
    """Takes the model's values from the front of the row."""
    fields = model._meta.concrete_fields
    values = [_converted(field, next(row)) for field in fields]
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)


def _converted(field: "Field[Any, Any]", value: object) -> object:
    if hasattr(field, "from_db_value"):
        return field.from_db_value(value, None, connection)
    # SQLite stores UTC, and does not say so.
    if isinstance(value, datetime) and value.tzinfo is None:
        return value.replace(tzinfo=UTC)
    return value
