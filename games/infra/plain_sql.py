"""The reads that every game makes several times, in plain SQL.

Django takes five to fifty times longer to build such a query than the database takes to answer it.
"""

from datetime import datetime
from typing import Any

from django.db import connection


def rows(sql: str, *params: object) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(sql, [adapt(one) if isinstance(one, datetime) else one for one in params])
        return cursor.fetchall()  # type: ignore[no-any-return]
