"""What writing and restoring a backup have in common."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from django.apps.registry import Apps
from django.db import connection
from django.db.models import Model


def models_by_table(apps: Apps) -> dict[str, type[Model]]:
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def load(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert values that are ready for the driver. `save` would overwrite their timestamps."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            placeholders = ", ".join(["%s"] * len(columns))
            # Django takes any iterator, though its stubs do not say so.
            cursor.executemany(
                f"INSERT INTO {target} VALUES ({placeholders})", cast(Any, iter(rows))
            )
        else:
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
