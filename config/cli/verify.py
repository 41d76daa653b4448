"""`verify`: replaying exported logs."""

from collections.abc import Sequence

import click

from config.cli.terminal import DOES_NOT_HOLD, HOLDS, UNUSABLE, complain, read_file
from games import log
from games.refusal import Malformed

MAX_LOG_BYTES = 16 * 2**20


@click.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
def verify(logs: Sequence[str]) -> int:
    """Replay exported logs (- is standard input). Exit 0 if all hold, else 1."""
    return max(_verify_file(name) for name in logs)


def _verify_file(name: str) -> int:
    shown = click.format_filename(name)
    try:
        content = read_file(name, MAX_LOG_BYTES)
        if len(content) > MAX_LOG_BYTES:
            raise log.NotALog(f"Over {MAX_LOG_BYTES >> 20} MiB, which no log is")
        state = log.verify(log.read_log(content))
    except (Malformed, log.NotALog) as error:
        complain(f"{shown}: {error}")
        return UNUSABLE
    except log.BadEvent as fault:
        click.echo(f"{shown}: FAILED at {fault}")
        return DOES_NOT_HOLD
    start = "a position" if state.deal is None else f"deal {state.deal}"
    click.echo(
        f"{shown}: ok, {start} {state.status}, time {state.at_ms / 1000:.3f} s, "
        f"moves {state.moves}, score {state.score}, hash {state.hash}"
    )
    return HOLDS
