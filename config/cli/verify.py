"""`verify`: replaying exported logs, and ranking an archive's games again."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence

import click

from config.cli.terminal import (
    EXIT_BAD_INPUT,
    EXIT_FAILED,
    EXIT_OK,
    open_file,
    print_error,
    with_progress,
)
from games import log
from games.log.events import OUTAGE_DELAY
from games.log.signatures import BadSignature, check_signature, log_message
from games.refusal import Malformed, excerpt
from games.rules import FREECELL
from leaderboards.scoring.archives import ArchiveCheck, BadArchive

MAX_LOG_BYTES = 16 * 2**20
MAX_FIRST_LINE = 256 * 2**20

_ARCHIVE_START = re.compile(r'\s*\{\s*"archive"')


def _read_key(_context: object, _option: object, typed: str | None) -> str | None:
    key = typed and typed.strip().strip('"').lower()
    if key is not None and not re.fullmatch("[0-9a-f]{64}", key):
        raise click.BadParameter(f"a site's public key is 64 hex digits, not {excerpt(typed)}")
    return key


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--key",
    metavar="KEY",
    callback=_read_key,
    help="Require the signature of the site with this public_key, from its /api/v1/site.",
)
def verify(files: Sequence[str], key: str | None) -> int:
    """Check exported logs and archives (- is standard input). Exit 0 if all are valid, else 1."""
    return max(_verify_file(name, key) for name in files)


def _verify_file(name: str, key: str | None) -> int:
    shown = click.format_filename(name)
    try:
        with open_file(name) as file:
            start = file.peek()
            is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            encoding = "utf-16" if is_wide else "utf-8-sig"
            if _ARCHIVE_START.match(start.decode(encoding, errors="replace")):
                found = _verify_archive(io.TextIOWrapper(file, encoding, errors="replace"), key)
            else:
                found = _verify_log(file.read(MAX_LOG_BYTES + 1), key)
    except (Malformed, log.NotALog) as error:
        print_error(f"{shown}: {error}")
        return EXIT_BAD_INPUT
    except log.BadEvent as error:
        click.echo(f"{shown}: FAILED at {error}")
        return EXIT_FAILED
    except (BadArchive, BadSignature) as error:
        click.echo(f"{shown}: FAILED: {error}")
        return EXIT_FAILED
    click.echo(f"{shown}: ok, {found}")
    return EXIT_OK


def _verify_log(content: bytes, key: str | None) -> str:
    if len(content) > MAX_LOG_BYTES:
        raise log.NotALog(f"Over {MAX_LOG_BYTES >> 20} MiB, which is too large for a log")
    state = log.verify(document := log.read_log(content))
    start = "a position" if state.deal is None else f"deal {state.deal}"
    if state.layout.variant != FREECELL:
        start += f" of {state.layout.variant.key}"
    if state.strict:
        start += ", strict,"
    time = f"time {state.at_ms / 1000:.3f} s"
    if state.was_paused:
        time += f" (paused for {state.paused_ms / 1000:.3f} s more)"
    if delayed := sum(OUTAGE_DELAY in event for event in document["events"]):
        time += f" (events timed by the player in an outage: {delayed})"
    signed = ""
    if key or "signature" in document:
        message = log_message(state.game_id, state.hash)
        signed = f"signed by {check_signature(document.get('signature'), message, key)}, "
    return (
        f"{start} {state.status}, {time}, moves {state.moves}, score {state.score}, "
        f"{signed}hash {state.hash}"
    )


def _verify_archive(text: io.TextIOWrapper, key: str | None) -> str:
    first = next(_lines(text, MAX_FIRST_LINE))
    if first.strip() == "{":
        raise Malformed("This archive was reformatted. It must have each JSON object on one line")
    try:
        check = ArchiveCheck(first, key)
        heading = check.heading
        for line in with_progress(_lines(text, MAX_LOG_BYTES), len(heading["games"]), "game"):
            check.add(line)
        check.finish()
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        if isinstance(error, BadArchive | Malformed):
            raise
        # Anyone can sign anything with a key of their own.
        raise Malformed(f"Its first line is not an archive's: {error!r}") from None
    return (
        f"{heading['archive']} {heading['id']} by {heading['rules']['by']}, "
        f"games {len(heading['games'])}, left out {len(heading['left_out'])}, "
        f"ranked {len(heading['standings'])}, signed by {check.key}"
    )


def _lines(text: io.TextIOWrapper, limit: int) -> Iterator[str]:
    """Without the empty ones."""
    while line := text.readline(limit + 1):
        if len(line) > limit:
            raise Malformed(f"A line is over {limit >> 20} MiB, which is too long for an archive")
        if line.strip():
            yield line
