"""Queries whose SQL is built once, for the few that every game or every page runs.

Django takes about five times as long to build a query's SQL as the database takes to answer it.
"""

from collections.abc import Callable
from copy import copy
from datetime import date, datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")


class _Argument(Expression):
    """Stands for an argument while the SQL is built, and ends up among its parameters."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turn a function that returns a queryset into one that returns its rows.

    The function runs only once, with placeholders. So it may use its arguments only as the values
    of lookups, and must get whatever can change, such as the time, through them. They are passed
    by position, and are strings, bytes, numbers, dates or datetimes. `None` matches no row.
    """

    @cache
    def compile_for(count: int) -> tuple[QuerySet[Any, Row], Any, str, Any]:
        queryset = build(*map(_Argument, range(count)))  # type: ignore[call-arg, arg-type]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        queryset, compiled, sql, parameters = compile_for(len(arguments))
        # Threads share what was compiled, but each has its own connection.
        compiler = copy(compiled)
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]
        values = [
            _adapt(arguments[each.position], connection) if isinstance(each, _Argument) else each
            for each in parameters
        ]
        compiler.as_sql = lambda: (sql, values)
        rows = queryset.all()
        rows.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(rows)

    return run  # type: ignore[return-value]


def _adapt(value: object, connection: BaseDatabaseWrapper) -> object:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    if isinstance(value, date):
        return connection.ops.adapt_datefield_value(value)
    return value
