"""`deal` and `solve`."""

import json
import re
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from functools import partial
from itertools import chain

import click

from config.cli.terminal import errors_about, print_line, read_file, variant_option, with_progress
from games import notation, rules, solver
from games.infra.worker_processes import map_on_all_cores
from games.notation.headings import write_heading

_NUMBERS = re.compile(r"[-–#,.\s]*\d[-–#,.'’\s\d]*")
_RANGE = re.compile(r"(.+?)(?:-|–|\.\.)(.+)")
# Starting the workers takes as long as solving this many deals.
_DEALS_PER_BATCH = 25


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("number")
@variant_option
def deal(number: str, variant: rules.Variant | None) -> None:
    """Print a deal: one line per column, with the exposed card last."""
    board = rules.deal(rules.parse_deal_number(number), variant or rules.FREECELL)
    if any(board.cells):
        click.echo(" ".join(["Freecells:", *(card or "-" for card in board.cells)]))
    for column in board.columns:
        click.echo(" ".join(column))


@click.command()
@click.argument("what", metavar="WHAT...", nargs=-1, required=True)
@variant_option
@click.option("--short", is_flag=True, help="Search on for a short solution.")
@click.option(
    "--shortest",
    is_flag=True,
    help="Search for the fewest moves, until they are proved or the budget is spent.",
)
@click.option(
    "--budget",
    type=click.IntRange(min=1),
    default=solver.BUDGET,
    show_default=True,
    help="How many positions to search before giving up.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON per deal.")
def solve(
    what: Sequence[str],
    variant: rules.Variant | None,
    short: bool,
    shortest: bool,
    budget: int,
    as_json: bool,
) -> None:
    """Solve deals (617), ranges of them (1-1000) and board files (- is standard input)."""
    groups = [_read_argument(argument, variant) for argument in what]
    report = partial(
        _report,
        variant=variant or rules.FREECELL,
        short=short,
        shortest=shortest,
        budget=budget,
        as_json=as_json,
    )
    reports = map_on_all_cores(report, chain(*groups), 1 if short or shortest else _DEALS_PER_BATCH)
    try:
        with closing(reports):
            for text in with_progress(reports, sum(map(len, groups)), "deal"):
                print_line(text)
    except BrokenExecutor:
        raise click.ClickException(
            "A solver process was killed, perhaps for lack of memory"
        ) from None


def _read_argument(argument: str, variant: rules.Variant | None) -> Sequence[int | rules.Setup]:
    if not _NUMBERS.fullmatch(argument):
        with errors_about(argument):
            return [notation.read_setup(read_file(argument, notation.MAX_BOARD_BYTES), variant)]
    if not (ends := _RANGE.fullmatch(argument)):
        return [rules.parse_deal_number(argument)]
    first, last = map(rules.parse_deal_number, ends.groups())
    if first > last:
        raise rules.Malformed(f"The range {first}-{last} runs backwards: write {last}-{first}")
    return range(first, last + 1)


def _report(
    asked: int | rules.Setup,
    *,
    variant: rules.Variant,
    short: bool,
    shortest: bool,
    budget: int,
    as_json: bool,
) -> str:
    setup = rules.Setup.from_deal(asked, variant) if isinstance(asked, int) else asked
    answer = solver.solve(setup.board, budget=budget)
    if shortest:
        answer = solver.shortest_from(answer, budget=budget)
    elif short:
        answer = solver.shorten(answer)
    return (_as_json if as_json else _as_text)(setup, answer, shortest)


def _as_json(setup: rules.Setup, answer: solver.Answer, shortest: bool) -> str:
    line = answer.line
    return json.dumps(
        {
            "deal": setup.deal,
            "variant": setup.variant.key,
            "verdict": answer.verdict,
            "autoplay": line.autoplay if line else True,
            "moves": [{"card": move.card, "to": move.to} for move in line.moves] if line else [],
            "positions": answer.positions,
        }
        | ({"optimal": answer.optimal} if shortest else {})
    )


def _as_text(setup: rules.Setup, answer: solver.Answer, shortest: bool) -> str:
    remark = f"{answer.verdict}, {answer.positions} positions"
    if answer.line is None:
        return write_heading(setup.board, setup.deal, remark)
    remark += f", {len(answer.line.moves)} moves"
    if shortest:
        remark += ", proved shortest" if answer.optimal else ", not proved shortest"
    return notation.write_solution(answer.line, setup.deal, remark)
