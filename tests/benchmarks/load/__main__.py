"""The server under load: `make bench`. Each scene's function describes its method.

One `serve` process, its database and the clients share the cores, over loopback, with the rate
limits off. Commits are synced to disk. A ratio's two sides are measured in the same round, because
CPU times vary twofold on a shared machine.

E, the unit of many figures, is the server's CPU time for one frame while 200 sockets echo frames
through a bare ASGI application under Daphne.

`ARGS="race-start arena"` runs some scenes alone, `--database SQLite` one database, and `--rounds 3`
takes the median of three rounds.
"""

import resource
from contextlib import ExitStack
from statistics import median

import click

from tests.benchmarks.figures import note, print_table
from tests.benchmarks.load import (
    announcements,
    arenas,
    dailies,
    leaderboards,
    leagues,
    moves,
    old_site,
    profiles,
    puzzles,
    races,
    starts,
    upkeep,
)
from tests.benchmarks.load.scene import Bench
from tests.benchmarks.sites import DATABASES, sites_on

SCENES = {
    **moves.SCENES,
    **dailies.SCENES,
    **profiles.SCENES,
    **races.SCENES,
    **starts.SCENES,
    **puzzles.SCENES,
    **arenas.SCENES,
    **leaderboards.SCENES,
    **upkeep.SCENES,
    **announcements.SCENES,
    **leagues.SCENES,
    **old_site.SCENES,
}


def measure(name, bench, rounds):
    samples = []
    for number in range(1, rounds + 1):
        samples.append(SCENES[name].measure(bench))
        rounded = {figure: round(value, 2) for figure, value in samples[-1].items()}
        note(f"{name} on {bench.database}, round {number} of {rounds}: {rounded}")
    return {
        figure: (sum if figure == "errors" else median)(sample[figure] for sample in samples)
        for figure in samples[0]
    }


def table_rows(name, figures_by_database):
    measured = [figures for figures in figures_by_database if figures]
    for row in SCENES[name].rows if measured else []:
        cells = [row.text.format(**figures) if figures else "" for figures in figures_by_database]
        verdicts = [row.met_by(figures) for figures in measured]
        yield row.measure, row.target, *cells, None if None in verdicts else all(verdicts)


@click.command()
@click.argument("scenes", nargs=-1, type=click.Choice(list(SCENES)))
@click.option("--database", type=click.Choice(DATABASES, case_sensitive=False))
@click.option("--rounds", type=click.IntRange(1), default=1, show_default=True)
def main(scenes, database, rounds):
    """Run the named scenes, or all. Print a Markdown table, and exit 1 if a target is missed."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))
    databases = [database] if database else DATABASES
    figures = {name: [] for name in scenes or SCENES}
    for each in databases:
        with sites_on(each) as new_site, ExitStack() as stack:
            bench = Bench(each, new_site, stack)
            for name, found in figures.items():
                found.append(each in SCENES[name].databases and measure(name, bench, rounds))
    rows = [row for name, found in figures.items() for row in table_rows(name, found)]
    print_table(["measure", "target", *databases], rows)


if __name__ == "__main__":
    main()
