"""Inserting many rows with one statement and one parameter.

`bulk_create` costs more for each row than all the rest of a move. And `executemany` gives up the
interpreter after each row, and then waits for a busy event loop to hand it back.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache

import orjson
from django.db import connection
from django.db.models import Model


def insert(model: type[Model], rows: Sequence[Sequence[object]], *, replace: bool = False) -> None:
    """Each row has a value for each of the model's columns, in their order."""
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(_statement(model, replace), [_as_json(rows)])


def _as_json(rows: Sequence[Sequence[object]]) -> str:
    return orjson.dumps(rows, _instant, orjson.OPT_PASSTHROUGH_DATETIME).decode()


def _instant(value: datetime) -> str:
    """As Django stores it in SQLite. Its PostgreSQL sessions are in UTC too."""
    return str(value.astimezone(UTC)).removesuffix("+00:00")


@cache
def _statement(model: type[Model], replace: bool) -> str:
    fields = model._meta.concrete_fields
    if connection.vendor == "sqlite":
        values = [f"json_extract(value, '$[{at}]')" for at in range(len(fields))]
        source = "json_each(%s) WHERE true"
    else:
        values = [f"(value->>{at})::{field.db_type(connection)}" for at, field in enumerate(fields)]
        source = "jsonb_array_elements(%s::jsonb)"
    key, *others = columns = [str(field.column) for field in fields]
    statement = (
        f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) "
        f"SELECT {', '.join(values)} FROM {source}"
    )
    updates = ", ".join(f"{column} = excluded.{column}" for column in others)
    return f"{statement} ON CONFLICT ({key}) DO UPDATE SET {updates}" if replace else statement
