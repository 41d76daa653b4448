"""Bringing the database up to date, while other processes may be starting too."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

_ADVISORY_LOCK = int.from_bytes(b"FreeCell")


def migrate() -> None:
    with _one_process_at_a_time():
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    # Not from the pool, which answers a wrong address or password with only a time-out.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as session:
        session.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
