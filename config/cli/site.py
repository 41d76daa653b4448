"""`serve` and `manage`, the only commands that load Django."""

import gc
import logging
import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from config.cli.terminal import PROGRAM

_POSTGRESQL_UNDEFINED_TABLE = "42P01"


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="0.0.0.0 accepts visitors from other machines.",
)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--metrics", metavar="[HOST:]PORT", help="Serve Prometheus metrics at this address.")
def serve(host: str, port: int, metrics: str | None) -> None:
    """Migrate, then serve pages, API and sockets."""
    if not host.strip():
        raise click.ClickException("--host needs a name or an address")
    metrics_at = None if metrics is None else _parse_address(metrics)
    with _django():
        from config.server import running, startup

        server_type = running.server_class()
        try:
            with startup.ready_to_serve() as has_admin:
                welcome = partial(_print_welcome, has_admin=has_admin)
                running.run(server_type, host, port, metrics_at, welcome)
        except startup.SiteIsLost as lost:
            click.echo(_how_to_recover([backup.path for backup in lost.backups]), err=True)
            sys.exit(2)
        except running.CannotListen as error:
            raise click.ClickException(str(error)) from None


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: Sequence[str]) -> None:
    """Run a Django command, such as createsuperuser or rebuild."""
    with _django():
        from django.core.management import execute_from_command_line

        # The pool would warn on every connection attempt. The cause is printed once, at the end.
        logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
        execute_from_command_line([f"{PROGRAM} manage", *arguments])


@contextmanager
def _django() -> Iterator[None]:
    """Load Django, and turn a bad setting or an unusable database into one line."""
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    # With Python's default of 700, migrations spend a fifth of their time collecting garbage.
    gc.set_threshold(50_000)
    try:
        django.setup()
        yield
    except (ImproperlyConfigured, CommandError) as error:
        raise click.ClickException(str(error)) from None
    except DatabaseError as error:
        raise click.ClickException(f"Cannot use the database: {_cause_of(error)}") from None


def _cause_of(error: Exception) -> str:
    from django.db import DatabaseError

    from config.server.db_locks import direct_connection
    from games.store.health import is_pool_timeout

    if is_pool_timeout(error):
        try:
            direct_connection().close()
        except DatabaseError as cause:
            return str(cause)
    sqlstate = getattr(error.__cause__, "sqlstate", None)
    if sqlstate == _POSTGRESQL_UNDEFINED_TABLE or "no such table" in str(error):
        return "a table is missing. Check FREECELL_DATA_DIR and DATABASE_URL, or run manage migrate"
    return str(error)


def _parse_address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) <= 5 and 0 < int(port) < 2**16):
        raise click.ClickException(f"--metrics needs a port, or a host and a port, not {text!r}")
    return host.strip("[]") or "127.0.0.1", int(port)


def _print_welcome(address: str, *, has_admin: bool) -> None:
    from django.conf import settings

    click.echo(f"FreeCell Arena is at {address}")
    admin = f"{settings.FREECELL_URL or address.removesuffix('/')}/admin/"
    if has_admin:
        click.echo(f"Admins sign in at {admin}")
    else:
        click.echo(f"To make an admin, run{_same_settings()}: {_program()} manage createsuperuser")
        click.echo(f"Then sign in at {admin}")


def _how_to_recover(backups: list[Path]) -> str:
    which = "the newest" if len(backups) == 1 else "the right site's newest"
    run = f"run{_same_settings()}" if len(backups) == 1 else f"run one of these{_same_settings()}"
    lines = [
        f"Not started: the database is empty, but there are backups in {backups[0].parent}",
        "If the database is somewhere else, correct FREECELL_DATA_DIR or DATABASE_URL.",
        f"To restore {which} backup, {run}:",
        *(f"  {_program()} manage restore {shlex.quote(str(path))}" for path in backups),
        "To start a new site instead, make its admin first. The backups stay:",
        f"  {_program()} manage createsuperuser",
    ]
    return "\n".join(lines)


def _program() -> str:
    on_path = shutil.which(PROGRAM) == str(Path(sys.argv[0]))
    return PROGRAM if on_path else shlex.quote(sys.argv[0])


def _same_settings() -> str:
    customised = [name for name in ("FREECELL_DATA_DIR", "DATABASE_URL") if os.environ.get(name)]
    return f" with the same {' and '.join(customised)}" if customised else ""
