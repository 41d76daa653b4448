"""Inserting many rows with one statement and one parameter.

Per row, `bulk_create` costs more than all the rest of a move. `executemany` releases the GIL after
each row, and then has to wait for a busy event loop to give it back.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, date, datetime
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

    @classmethod
    def of(cls, instance: Model) -> "Rows":
        """An unsaved instance as one row. It does not learn an id that the database gives it."""
        fields = [field for field in instance._meta.concrete_fields if not field.auto_created]
        values = [getattr(instance, field.attname) for field in fields]
        return cls(type(instance), tuple(field.name for field in fields), [values])


def insert(*tables: Rows, savepoint: bool = True) -> None:
    """Insert into all of the tables, or into none. `savepoint` is as for `atomic`."""
    filled = [rows for rows in tables if rows.values]
    statements = [_statement(rows.model, rows.fields, rows.replace) for rows in filled]
    texts = [_as_json(rows.values) for rows in filled]
    queries = [(statement, [text]) for statement, text in zip(statements, texts, strict=True)]
    if connection.vendor == "postgresql" and len(filled) > 1:
        # One round trip for all. The main statement takes its locks before the others.
        others = ", ".join(f"s{at} AS ({other})" for at, other in enumerate(statements[1:]))
        queries = [(f"WITH {others} {statements[0]}", [*texts[1:], texts[0]])]
    is_own_transaction = len(queries) == 1 and connection.get_autocommit()
    with (
        nullcontext() if is_own_transaction else transaction.atomic(savepoint=savepoint),
        connection.cursor() as cursor,
    ):
        for query in queries:
            cursor.execute(*query)


def _as_json(rows: Sequence[Sequence[object]]) -> str:
    if connection.vendor == "postgresql":
        # It parses a time in any ISO format. SQLite would store the text as it is.
        return orjson.dumps(rows).decode()
    return orjson.dumps(rows, _format_datetime, orjson.OPT_PASSTHROUGH_DATETIME).decode()


def _format_datetime(value: object) -> str:
    """The format that Django stores in SQLite."""
    if not isinstance(value, date):
        raise TypeError(f"A {type(value).__name__} cannot be stored as JSON")
    if not isinstance(value, datetime):
        return str(value)
    return str(value.astimezone(UTC)).removesuffix("+00:00")


@cache
def _statement(model: type[Model], names: tuple[str, ...], replace: bool) -> str:
    by_name = {field.name: field for field in model._meta.concrete_fields}
    for name, field in by_name.items():
        # The database would raise an IntegrityError, which callers take for a duplicate key.
        is_optional = field.null or field.auto_created or field.db_default is not NOT_PROVIDED
        if name not in names and not is_optional:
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
    action = f"UPDATE SET {updates}" if updates else "NOTHING"
    return f"{statement} ON CONFLICT ({key}) DO {action}"
