"""`check`: replaying solutions in standard notation."""

import json

import click

from config.cli.terminal import (
    EXIT_FAILED,
    EXIT_OK,
    errors_about,
    print_line,
    read_file,
    with_progress,
)
from games import notation, rules
from games.notation.checking import start_of


@click.command()
@click.argument("file")
@click.option("--deal", "number", metavar="N", help="The deal, for moves with no #N line.")
@click.option("--board", "board_file", metavar="FILE", help="Or the board that they start from.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON per solution.")
def check(file: str, number: str | None, board_file: str | None, as_json: bool) -> int:
    """Replay solutions in standard notation (- is standard input). Exit 0 if all win, else 1."""
    if number is not None and board_file is not None:
        raise click.ClickException("Give --deal or --board, not both")
    if file == board_file == "-":
        raise click.ClickException("Standard input can hold the moves or the board, not both")
    given_deal, given_board = _given_start(number, board_file)
    with errors_about(file):
        entries = notation.read_solutions(read_file(file, notation.MAX_SOLUTIONS_BYTES))
        for entry in entries:
            start_of(entry, given_board)

    # `solve` also prints deals that it did not solve. They claim no win, so they are not failures.
    solutions = [entry for entry in entries if entry.verdict is None] or entries
    all_won = True
    for solution in with_progress(solutions, len(solutions), "solution"):
        checked = notation.check(solution, given_board)
        deal = given_deal or (solution.deal if solution.start == checked.line.start else None)
        print_line(_as_json(deal, checked) if as_json else _as_text(deal, checked))
        all_won = all_won and checked.won
    if skipped := len(entries) - len(solutions):
        click.echo(f"Passed over, as unwinnable or unknown: {skipped}", err=True)
    return EXIT_OK if all_won else EXIT_FAILED


def _given_start(
    number: str | None, board_file: str | None
) -> tuple[int | None, rules.Board | None]:
    given: int | rules.Board | None = None
    if number is not None:
        given = rules.parse_deal_number(number)
    elif board_file is not None:
        with errors_about(board_file):
            given = notation.read_deal_or_board(read_file(board_file, notation.MAX_BOARD_BYTES))
    return (given, rules.deal(given)) if isinstance(given, int) else (None, given)


def _as_json(deal: int | None, checked: notation.Check) -> str:
    return json.dumps(
        {
            "deal": deal,
            "won": checked.won,
            "moves": len(checked.line.moves),
            "error": checked.error,
            "note": checked.note,
            "reading": str(checked.reading),
        }
    )


def _as_text(deal: int | None, checked: notation.Check) -> str:
    outcome = f"won in {len(checked.line.moves)} moves" if checked.won else "FAILED"
    remarks = "".join(f" {remark}." for remark in (checked.error, checked.note) if remark)
    return f"#{deal or 'board'}: {outcome}.{remarks} Read with {checked.reading}."
