"""The `freecell-arena` command."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from config.cli.check import check
from config.cli.site import manage, serve
from config.cli.solve import deal, solve
from config.cli.terminal import INTERRUPTED, PROGRAM, UNUSABLE, complain, write_utf8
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
        sys.exit(UNUSABLE)
    except click.ClickException as error:
        complain(error.format_message())
        sys.exit(UNUSABLE)
    except Malformed as error:
        complain(error.message)
        sys.exit(UNUSABLE)
    except click.Abort:
        sys.exit(INTERRUPTED)
