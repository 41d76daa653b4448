"""Inserting many rows with one statement and one parameter.

`bulk_create` costs more for each row than all the rest of a move. And `executemany` gives up the
interpreter after each row, and then waits for a busy event loop to hand it back.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

import orjson
from django.db import connection, transaction
from django.db.models import Model


class Rows(NamedTuple):
    model: type[Model]
    values: Sequence[Sequence[object]]
    """Each row has one for each of the model's columns, in their order."""
    replace: bool = False


def insert(*tables: Rows) -> None:
    """Into all of the tables or none."""
    filled = [rows for rows in tables if rows.values]
    statements = [_statement(rows.model, rows.replace) for rows in filled]
    texts = [_as_json(rows.values) for rows in filled]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql" and connection.get_autocommit() and len(filled) > 1:
            # One round trip and not four. The main statement takes its locks before the others.
            others = ", ".join(f"s{at} AS ({other})" for at, other in enumerate(statements[1:]))
            cursor.execute(f"WITH {others} {statements[0]}", [*texts[1:], texts[0]])
            return
        with transaction.atomic():
            for statement, text in zip(statements, texts, strict=True):
                cursor.execute(statement, [text])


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
