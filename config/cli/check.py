"""`check`: replaying solutions in standard notation."""

import json

import click

from config.cli.terminal import (
    EXIT_FAILED,
    EXIT_OK,
    errors_about,
    print_line,
    read_file,
    variant_option,
    with_progress,
)
from games import notation, rules
from games.notation.checking import start_of


@click.command()
@click.argument("file")
@click.option("--deal", "number", metavar="N", help="The deal, for moves with no #N line.")
@click.option("--board", "board_file", metavar="FILE", help="Or the board that they start from.")
@variant_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON per solution.")
def check(
    file: str,
    number: str | None,
    board_file: str | None,
    variant: rules.Variant | None,
    as_json: bool,
) -> int:
    """Replay solutions in standard notation (- is standard input). Exit 0 if all win, else 1."""
    if number is not None and board_file is not None:
        raise click.ClickException("Give --deal or --board, not both")
    if file == board_file == "-":
        raise click.ClickException("Standard input can hold the moves or the board, not both")
    start_text: str | bytes | None = None
    if number is not None:
        start_text = str(rules.parse_deal_number(number))
    elif board_file is not None:
        with errors_about(board_file):
            start_text = read_file(board_file, notation.MAX_BOARD_BYTES)
            variant = notation.read_variant(start_text, variant)
    with errors_about(file):
        text = read_file(file, notation.MAX_SOLUTIONS_BYTES)
        entries = notation.read_solutions(text, variant=variant)
    # A given deal or board is read in the variant of the moves.
    given: dict[rules.Variant, rules.Setup] = {}
    if start_text is not None:
        with errors_about(board_file or "--deal"):
            variants = dict.fromkeys(entry.variant for entry in entries)
            given = {each: notation.read_setup(start_text, each) for each in variants}
    boards = {each: setup.board for each, setup in given.items()}
    with errors_about(file):
        for entry in entries:
            start_of(entry, boards.get(entry.variant))

    # `solve` also prints deals that it did not solve. They claim no win, so they are not failures.
    solutions = [entry for entry in entries if entry.verdict is None] or entries
    all_won = True
    for solution in with_progress(solutions, len(solutions), "solution"):
        checked = notation.check(solution, boards.get(solution.variant))
        given_deal = given[solution.variant].deal if given else None
        deal = given_deal or (solution.deal if solution.start == checked.line.start else None)
        print_line(_as_json(deal, checked) if as_json else _as_text(deal, checked))
        all_won = all_won and checked.won
    if skipped := len(entries) - len(solutions):
        click.echo(f"Passed over, as unwinnable or unknown: {skipped}", err=True)
    return EXIT_OK if all_won else EXIT_FAILED


def _as_json(deal: int | None, checked: notation.Check) -> str:
    variant = checked.line.start.variant
    return json.dumps(
        {
            "deal": deal,
            **({} if variant == rules.FREECELL else {"variant": variant.key}),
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
    variant = checked.line.start.variant
    key = "" if variant == rules.FREECELL else f" {variant.key}"
    return f"#{deal or 'board'}{key}: {outcome}.{remarks} Read with {checked.reading}."
