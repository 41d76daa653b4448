"""The whole database as one file, which can be restored into SQLite or PostgreSQL.

The file is gzipped JSON lines: a header, then for each table its name and columns, followed by its
rows as lists. The header lists the applied migrations. A restore builds the tables as of those
migrations, loads the rows and then migrates, so later renames need no mapping of their own.
The header also has the secret key, with which the sessions in the file are signed.
"""

import gzip
import json
import zlib
from pathlib import Path

FORMAT = 1

_MAX_HEADER_BYTES = 2**20


class BackupError(Exception):
    pass


def is_backup(path: Path) -> bool:
    """Whether the file starts with a backup's header, of any format."""
    try:
        with gzip.open(path) as file:
            header = json.loads(file.readline(_MAX_HEADER_BYTES))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
        return False
    return isinstance(header, dict) and header.keys() >= {"format", "migrations"}
