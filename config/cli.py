"""The `freecell-arena` command. Only `serve` and `manage` load Django."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import click

from games import log, rules

PROGRAM = "freecell-arena"
HOLDS, DOES_NOT_HOLD, UNUSABLE, INTERRUPTED = 0, 1, 2, 130
MAX_LOG_BYTES = 16 * 2**20


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name=PROGRAM)
def cli() -> None:
    """FreeCell Arena: daily races, live games and verified leaderboards."""


@cli.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Migrate, then serve pages, API and sockets."""
    if not host.strip():
        raise click.ClickException("--host needs a name or an address")
    with _django():
        from config import migrating, serving

        migrating.migrate()
        try:
            serving.run(host, port, _greet)
        except serving.CannotListen as error:
            raise click.ClickException(str(error)) from None


@cli.command(context_settings={"ignore_unknown_options": True})
@click.argument("number")
def deal(number: str) -> None:
    """Print a deal: a line a column, the exposed card last."""
    try:
        board = rules.deal(rules.parse_deal_number(number))
    except rules.Malformed as error:
        raise click.ClickException(error.message) from None
    for column in board.columns:
        click.echo(" ".join(column))


@cli.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
def verify(logs: Sequence[str]) -> int:
    """Replay exported logs (- is standard input). Exit 0 if all hold, else 1."""
    return max(_verify_file(name) for name in logs)


@cli.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: Sequence[str]) -> None:
    """Run a Django command, such as createsuperuser or rebuild."""
    with _django():
        from django.core.management import execute_from_command_line

        execute_from_command_line([f"{PROGRAM} manage", *arguments])


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    try:
        sys.exit(cli.main(arguments, PROGRAM, standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as request:
        request.show()
        sys.exit(UNUSABLE)
    except click.ClickException as error:
        _complain(error.format_message())
        sys.exit(UNUSABLE)
    except click.Abort:
        sys.exit(INTERRUPTED)


def _verify_file(name: str) -> int:
    shown = click.format_filename(name)
    try:
        with click.open_file(name, "rb") as file:
            content = file.read(MAX_LOG_BYTES + 1)
        if len(content) > MAX_LOG_BYTES:
            raise log.NotALog(f"Over {MAX_LOG_BYTES >> 20} MiB, which no log is")
        state = log.verify(log.read_log(content))
    except OSError as error:
        _complain(f"{shown}: {error.strerror}")
        return UNUSABLE
    except log.NotALog as error:
        _complain(f"{shown}: {error}")
        return UNUSABLE
    except log.BadEvent as fault:
        click.echo(f"{shown}: FAILED at {fault}")
        return DOES_NOT_HOLD
    click.echo(
        f"{shown}: ok, deal {state.deal} {state.status}, time {state.at_ms / 1000:.3f} s, "
        f"moves {state.moves}, score {state.score}, hash {state.hash}"
    )
    return HOLDS


@contextmanager
def _django() -> Iterator[None]:
    """Load Django, and turn a bad setting or an unusable database into one line."""
    import django
    import psycopg
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        django.setup()
        yield
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from None
    except (DatabaseError, psycopg.OperationalError) as error:
        raise click.ClickException(f"Cannot use the database: {error}") from None


def _greet(address: str) -> None:
    on_path = shutil.which(PROGRAM) == str(Path(sys.argv[0]))
    program = PROGRAM if on_path else shlex.quote(sys.argv[0])
    click.echo(f"FreeCell Arena is at {address}")
    chosen = [name for name in ("FREECELL_DATA_DIR", "DATABASE_URL") if os.environ.get(name)]
    proviso = f" with the same {' and '.join(chosen)}" if chosen else ""
    click.echo(f"To make an admin, run{proviso}: {program} manage createsuperuser")
    click.echo(f"Then sign in at {address}admin/")


def _complain(message: str) -> None:
    click.echo(f"{PROGRAM}: {' '.join(message.split())}", err=True)
