"""What a server does before it listens, while other processes may be starting too."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

from config.checks import NEEDS_REDIS
from config.claims import Claimed, claim_database, turn_to_migrate


@contextmanager
def ready_to_serve() -> Iterator[None]:
    """Checks and migrates. Raises `ImproperlyConfigured`."""
    for message in checks.run_checks():
        if message.is_serious():
            raise _failed(message)
    try:
        with claim_database(shared=bool(settings.REDIS_URL)):
            with turn_to_migrate():
                call_command("migrate", interactive=False, verbosity=0)
            connection.close()
            yield
    except Claimed:
        raise _failed(NEEDS_REDIS, "Another process serves this database. ") from None


def _failed(message: checks.CheckMessage, finding: str = "") -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{finding}{message.msg}. {message.hint} ({message.id})")
