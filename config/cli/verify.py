"""`verify`: replaying exported logs."""

from collections.abc import Sequence

import click

from config.cli.terminal import EXIT_BAD_INPUT, EXIT_FAILED, EXIT_OK, print_error, read_file
from games import log
from games.log.events import OUTAGE_DELAY
from games.refusal import Malformed
from games.rules import FREECELL

MAX_LOG_BYTES = 16 * 2**20


@click.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
def verify(logs: Sequence[str]) -> int:
    """Replay exported logs (- is standard input). Exit 0 if all are valid, else 1."""
    return max(_verify_file(name) for name in logs)


def _verify_file(name: str) -> int:
    shown = click.format_filename(name)
    try:
        content = read_file(name, MAX_LOG_BYTES)
        if len(content) > MAX_LOG_BYTES:
            raise log.NotALog(f"Over {MAX_LOG_BYTES >> 20} MiB, which is too large for a log")
        state = log.verify(document := log.read_log(content))
    except (Malformed, log.NotALog) as error:
        print_error(f"{shown}: {error}")
        return EXIT_BAD_INPUT
    except log.BadEvent as error:
        click.echo(f"{shown}: FAILED at {error}")
        return EXIT_FAILED
    start = "a position" if state.deal is None else f"deal {state.deal}"
    if state.layout.variant != FREECELL:
        start += f" of {state.layout.variant.key}"
    if state.strict:
        start += ", strict,"
    time = f"time {state.at_ms / 1000:.3f} s"
    if delayed := sum(OUTAGE_DELAY in event for event in document["events"]):
        time += f" (events timed by the player in an outage: {delayed})"
    click.echo(
        f"{shown}: ok, {start} {state.status}, {time}, "
        f"moves {state.moves}, score {state.score}, hash {state.hash}"
    )
    return EXIT_OK
