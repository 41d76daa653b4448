"""Scenes of a new site, which mines its first puzzles."""

import time
from statistics import median, quantiles

from tests.benchmarks.load.clients import hang_up, many
from tests.benchmarks.load.playing import cpu_s, new_game, play, solvers_cpu_s
from tests.benchmarks.load.scene import Row, Scene, run
from tests.support.programs import eventually

_PLAYERS, _MOVES_PER_S, _SECONDS = 50, 200, 15


def mining(bench):
    """Fifty players make 200 moves per second between them for 15 s, on a new site.

    They do it once with mining off, and once while the site mines its first puzzles.
    """
    with bench.new_site() as site:
        quiet_ms, quiet_p99_ms, _ = _acknowledgements(site)
    with bench.new_site(FREECELL_PUZZLE_STOCK="1000") as site:
        eventually(lambda: site.visitor().get("/puzzles/daily").status_code == 200, seconds=60)
        mining_ms, mining_p99_ms, solvers_s = _acknowledgements(site)
    return {
        "quiet_ms": quiet_ms,
        "quiet_p99_ms": quiet_p99_ms,
        "mining_ms": mining_ms,
        "mining_p99_ms": mining_p99_ms,
        "added_ms": mining_ms - quiet_ms,
        "added_p99_ms": mining_p99_ms - quiet_p99_ms,
        "solvers_s": solvers_s,
    }


def _acknowledgements(site):
    """Their median and 99th percentile in ms, and the CPU seconds of the solver's processes."""

    async def measure():
        games = await many(_PLAYERS, lambda number: new_game(site, 1 + number % 2))
        bots, before_s = [bot for _, bot in games], solvers_cpu_s(site)
        waits = (await play(site, bots, _SECONDS, _MOVES_PER_S)).waits
        hang_up(bot.socket for bot in bots)
        return (
            1000 * median(waits),
            1000 * quantiles(waits, n=100)[-1],
            solvers_cpu_s(site) - before_s,
        )

    return run(measure())


def new_site(bench):
    """The CPU of the server and its solvers, with the default stocks and no visitor."""
    with bench.new_site(FREECELL_PUZZLE_STOCK="1000", FREECELL_DEAL_STOCK="10") as site:
        time.sleep(600)
        return {"cpu_s": cpu_s(site) + solvers_cpu_s(site)}


SCENES = {
    "new-site": Scene(
        new_site,
        [Row("a new site's first ten minutes, CPU", "60 s", "{cpu_s:.0f} s", {"cpu_s": 60})],
        databases=("SQLite",),
    ),
    "mining": Scene(
        mining,
        [
            Row(
                "a move's acknowledgement while puzzles are mined, median",
                "within 1 ms of that without",
                "{mining_ms:.1f} ms; {quiet_ms:.1f} ms without",
                {"added_ms": 1},
            ),
            Row(
                "the same, 99th percentile",
                "within 10 ms",
                "{mining_p99_ms:.0f} ms; {quiet_p99_ms:.0f} ms without",
                {"added_p99_ms": 10},
            ),
            Row(
                f"the miner's CPU in those {_SECONDS} s",
                "at least 1 s",
                "{solvers_s:.1f} s",
                at_least={"solvers_s": 1},
            ),
        ],
    ),
}
