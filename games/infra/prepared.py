"""Queries whose SQL is built once, for the few that every game or every page runs.

Django takes about five times as long to build a query's SQL as the database takes to answer it.
"""

from collections.abc import Callable
from copy import copy
from datetime import date, datetime
from functools import lru_cache, wraps
from itertools import count, islice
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
    A short tuple of them, not empty, suits an `in` lookup. Each length has its own SQL.
    """

    @lru_cache
    def compile_for(*lengths: int | None) -> tuple[QuerySet[Any, Row], Any, str, Any]:
        each = map(_Argument, count())
        placeholders = [next(each) if n is None else tuple(islice(each, n)) for n in lengths]
        queryset = build(*placeholders)  # type: ignore[call-arg, arg-type]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        used = {one.position for one in parameters if isinstance(one, _Argument)}
        if len(used) < next(each).position:
            # For example, `in` on a foreign key turns its values into text.
            raise TypeError(f"An argument of {build} is not a parameter of its SQL")
        columns = [selected[0] for selected in compiler.select[: compiler.col_count]]
        converters = compiler.get_converters(columns)
        compiler.get_converters = lambda _: converters
        return queryset, compiler, sql, parameters

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        lengths = (len(each) if isinstance(each, tuple) else None for each in arguments)
        queryset, compiled, sql, parameters = compile_for(*lengths)
        flat = [one for each in arguments for one in (each if isinstance(each, tuple) else [each])]
        # Threads share what was compiled, but each has its own connection.
        compiler = copy(compiled)
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]
        values = [
            _adapt(flat[each.position], connection) if isinstance(each, _Argument) else each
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
