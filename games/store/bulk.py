"""Inserting many rows with one statement and one parameter.

Per row, `bulk_create` costs more than all the rest of a move. `executemany` releases the GIL after
each row, and then has to wait for a busy event loop to give it back.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

import orjson
from django.db import connection, transaction
from django.db.models import NOT_PROVIDED, Model


class Rows(NamedTuple):
    model: type[Model]
    fields: tuple[str, ...]
    values: Sequence[Sequence[object]]
    """Each row has one value per name in `fields`, in that order."""
    replace: bool = False
    """Whether to overwrite a row that has the same primary key."""


def insert(*tables: Rows) -> None:
    """Insert into all of the tables, or into none."""
    filled = [rows for rows in tables if rows.values]
    statements = [_statement(rows.model, rows.fields, rows.replace) for rows in filled]
    texts = [_as_json(rows.values) for rows in filled]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql" and connection.get_autocommit() and len(filled) > 1:
            # One round trip instead of four. The main statement takes its locks before the others.
            others = ", ".join(f"s{at} AS ({other})" for at, other in enumerate(statements[1:]))
            cursor.execute(f"WITH {others} {statements[0]}", [*texts[1:], texts[0]])
            return
        with transaction.atomic():
            for statement, text in zip(statements, texts, strict=True):
                cursor.execute(statement, [text])


def _as_json(rows: Sequence[Sequence[object]]) -> str:
    return orjson.dumps(rows, _format_datetime, orjson.OPT_PASSTHROUGH_DATETIME).decode()


def _format_datetime(value: datetime) -> str:
    """The format that Django stores in SQLite. Its PostgreSQL sessions are in UTC too."""
    return str(value.astimezone(UTC)).removesuffix("+00:00")


@cache
def _statement(model: type[Model], names: tuple[str, ...], replace: bool) -> str:
    by_name = {field.name: field for field in model._meta.concrete_fields}
    for name, field in by_name.items():
        # The database would raise an IntegrityError, which callers take for a duplicate key.
        if name not in names and not field.null and field.db_default is NOT_PROVIDED:
            raise TypeError(f"{model.__name__} needs a value for {name}")
    fields = [by_name[name] for name in names]
    if connection.vendor == "sqlite":
        values = [f"json_extract(value, '$[{at}]')" for at in range(len(fields))]
        source = "json_each(%s) WHERE true"
    else:
        values = [f"(value->>{at})::{field.db_type(connection)}" for at, field in enumerate(fields)]
        source = "jsonb_array_elements(%s::jsonb)"
    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in fields]
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) "
        f"SELECT {', '.join(values)} FROM {source}"
    )
    if not replace:
        return statement
    key = quote(str(model._meta.pk.column))
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns if column != key)
    return f"{statement} ON CONFLICT ({key}) DO UPDATE SET {updates}"
