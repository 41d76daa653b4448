"""What the commands share: reading files, writing lines, and exit codes."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

import click
from tqdm import tqdm

from games.refusal import Malformed
from games.rules import find_variant

T = TypeVar("T")

PROGRAM = "freecell-arena"
EXIT_OK, EXIT_FAILED, EXIT_BAD_INPUT, EXIT_INTERRUPTED = 0, 1, 2, 130

_MIN_ITEMS_FOR_PROGRESS_BAR = 20

variant_option = click.option(
    "--variant",
    metavar="KEY",
    callback=lambda _context, _option, key: None if key is None else find_variant(key),
    help="bakers, eight-off, seahaven, or columns and cells, as in 8x2. By default, freecell.",
)


def write_utf8() -> None:
    """On Windows a pipe defaults to a code page that cannot encode suit symbols or many names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def open_file(name: str) -> Iterator[io.BufferedReader]:
    """`-` is standard input. Raises `Malformed` if it cannot be read."""
    try:
        with click.open_file(name, "rb") as file:
            yield cast(io.BufferedReader, file)
    except OSError as error:
        raise Malformed(error.strerror or str(error)) from None


def read_file(name: str, max_bytes: int) -> bytes:
    """One byte over the limit is read, which is enough to refuse it."""
    with open_file(name) as file:
        return file.read(max_bytes + 1)


@contextmanager
def errors_about(name: str) -> Iterator[None]:
    """Put the file's name in front of any error message about it."""
    try:
        yield
    except Malformed as error:
        shown = "standard input" if name == "-" else click.format_filename(name)
        raise Malformed(f"{shown}: {error}") from None


def with_progress(items: Iterable[T], total: int, unit: str) -> Iterator[T]:
    """The bar goes to standard error, if that is a terminal."""
    disable = None if total >= _MIN_ITEMS_FOR_PROGRESS_BAR else True
    with tqdm(items, total=total, unit=unit, disable=disable, leave=False) as bar:
        yield from bar


def print_line(text: str) -> None:
    """Print without disturbing a progress bar."""
    if sys.stdout.isatty():
        tqdm.write(text)
    else:
        click.echo(text)


def print_error(message: str) -> None:
    click.echo(f"{PROGRAM}: {' '.join(message.split())}", err=True)
