"""The `freecell-arena` command."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from config.cli.check import check
from config.cli.site import manage, serve
from config.cli.solve import deal, solve
from config.cli.terminal import EXIT_BAD_INPUT, EXIT_INTERRUPTED, PROGRAM, print_error, write_utf8
from config.cli.verify import verify
from games.refusal import Malformed


@click.group(
    commands=[serve, manage, deal, solve, check, verify],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name=PROGRAM)
def cli() -> None:
    """FreeCell Arena: daily races, live games and verified leaderboards."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    write_utf8()
    try:
        sys.exit(cli.main(arguments, PROGRAM, standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as request:
        request.show()
        sys.exit(EXIT_BAD_INPUT)
    except click.ClickException as error:
        print_error(error.format_message())
        sys.exit(EXIT_BAD_INPUT)
    except Malformed as error:
        print_error(error.message)
        sys.exit(EXIT_BAD_INPUT)
    except click.Abort:
        sys.exit(EXIT_INTERRUPTED)
