"""Writing a consistent backup while the site keeps running."""

import errno
import gzip
import io
import json
import os
import shutil
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from config.backups import FORMAT, BackupError
from config.backups.tables import models_by_table

DRAFT_PREFIX = ".draft-"

_LEFT_EMPTY = {
    # A restored stock would hand out deals that were played after the backup was made.
    "store.StockedDeal",
    # Players are told that these are kept for only a few days.
    "players.PlayerNetwork",
}

_encode = json.JSONEncoder(
    separators=(",", ":"),
    default=lambda value: b64encode(value).decode() if isinstance(value, bytes) else str(value),
).encode


def save_backup(path: Path, keep_free: int = 0) -> int:
    """Only its owner can read the file. An earlier one stays until the new one is complete."""
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=path.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        with _SparingFile(draft, keep_free) as output:
            rows = write_backup(output)
            output.flush()
            os.fsync(output.fileno())
        draft.replace(path)
    return rows


class _SparingFile(io.BufferedWriter):
    """It finds the disk full while some bytes are still free."""

    def __init__(self, path: Path, keep_free: int) -> None:
        super().__init__(io.FileIO(path, "w"))
        self._keep_free = keep_free

    def write(self, data: Any, /) -> int:
        if self._keep_free and shutil.disk_usage(self.name).free < self._keep_free:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return super().write(data)


def write_backup(file: IO[bytes]) -> int:
    """Returns the number of rows. It works before an upgrade's migrations have run, too."""
    rows = 0
    with gzip.open(file, "wt", compresslevel=3, encoding="ascii") as lines, _read_snapshot():
        for line in _lines():
            rows += isinstance(line, tuple)
            lines.write(_encode(line) + "\n")
    return rows


def _lines() -> Iterator[Any]:
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise BackupError("This database is empty: are FREECELL_DATA_DIR and DATABASE_URL right?")
    if unknown := [name for name in applied if name not in loader.graph.nodes]:
        raise BackupError(f"This database is from a later version, which has {unknown[0]}")
    yield {"format": FORMAT, "migrations": applied, "signed_with": settings.SECRET_KEY}
    for table, model in models_by_table(loader.project_state(applied).apps).items():
        fields = model._meta.concrete_fields
        yield {"table": table, "columns": [field.column for field in fields]}
        if model._meta.label not in _LEFT_EMPTY:
            rows = model._base_manager.values_list(*(field.attname for field in fields))
            yield from rows.iterator()
    yield {"end": True}


@contextmanager
def _read_snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        # A table may not fit in memory, and in a transaction such a cursor is safe with PgBouncer.
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
        finally:
            connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True
        return
    # Not `atomic`, which takes SQLite's write lock here, and would stop every game.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
