"""Bringing a competition's stored rows in line with computed ones, by writing only what differs."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from games.infra.bulk import Rows, insert

_ROWS_PER_STATEMENT = 500


class Differences:
    """It reads when it is made, so that the transaction which writes can be short."""

    def __init__(
        self, stored: QuerySet[Any], fields: tuple[str, ...], computed: Iterable[tuple[object, ...]]
    ) -> None:
        ids = {row[1:]: row[0] for row in stored.values_list("pk", *fields)}
        self._stored = stored
        self._new = Rows(stored.model, fields, [row for row in computed if not ids.pop(row, None)])
        self._outdated = list(ids.values())

    def __bool__(self) -> bool:
        return bool(self._new.values or self._outdated)

    def write(self) -> None:
        """Call it in a transaction, so that nobody reads half of a table."""
        for start in range(0, len(self._outdated), _ROWS_PER_STATEMENT):
            self._stored.filter(pk__in=self._outdated[start : start + _ROWS_PER_STATEMENT]).delete()
        insert(self._new)
