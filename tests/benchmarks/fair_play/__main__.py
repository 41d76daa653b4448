"""How well the cheat checks tell simulated cheats from simulated honest players, and their cost.

`season.py` plays days on two sites, one with 25 wins a day and one with 500, each beside an office
of 30 behind one address. `players.py` and `lines.py` have the models of honest and cheating play.
The thresholds were fitted on seeds 1 to 3, so figures are reported on another.

A win's check is timed as CPU, with the solver's lines already found. `verify` is measured by its
peak memory, which for a file that is read as a stream grows only with the archive's first line.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from games import notation
from games.analysis.solver_jobs import find_own_lines
from games.rules import Setup
from leaderboards.scoring.copied_lines import compare, steps_of
from tests.benchmarks.figures import note, print_table
from tests.benchmarks.sites import sites_on
from tests.support.site import PROGRAM

HONEST, OTHER_CHEATS = ("honest", "office"), ("transcriber", "rehearser")


def run(site, module, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.fair_play.{module}", *map(str, arguments)]
    return json.loads(subprocess.check_output(command, env=site.environment, cwd=site.cwd))


def season(new_site, options):
    def play(wins_per_day):
        site = new_site(FREECELL_REVIEW_PACE="8")
        site.environment["FREECELL_TIME_ZONE"] = "UTC"
        return run(site, "season", options.seed, wins_per_day, options.wins // 2)

    with ThreadPoolExecutor() as threads:
        sites = list(threads.map(play, [25, 500]))
    for one in sites:
        note(json.dumps(one, sort_keys=True))
    counts = sum((Counter(one["counts"]) for one in sites), Counter())

    def share(roles, part, whole=""):
        found, of = (
            sum(counts[f"{role} {end}".strip()] for role in roles) for end in (part, whole)
        )
        return found / max(of, 1), f"{found:,} of {of:,}: {found / max(of, 1):.2%}"

    held, text = share(["copier"], "held")
    yield "copiers held", "95%", text, held >= 0.95
    caught, text = share(OTHER_CHEATS, "leading case", "leading")
    yield "other cheats in a first ten that get a case", "90%", text, caught >= 0.9
    for role in OTHER_CHEATS:
        yield f"of these, each {role}", "", share([role], "leading case", "leading")[1], None
    held, text = share(HONEST, "held")
    yield "honest wins held", "none in 10,000", text, held == 0
    suspected, text = share(HONEST, "case")
    yield "honest wins given a case", "under 1%", text, suspected < 0.01
    yield "of these, the office's", "", share(["office"], "case")[1], None


def people(_, options):
    """Their timing is unknown, so each is judged as if it had been played with no search."""
    matches = []
    for solution in (
        notation.read_solutions(options.solutions.read_bytes()) if options.solutions else ()
    ):
        line = notation.check(solution).line
        own = find_own_lines(Setup.from_deal(solution.deal, line.start.variant), with_par=True)
        ours, *theirs = (steps_of(one.boards(), one.moves) for one in (line, *own))
        good = {step for steps in theirs for step in steps}
        found = (
            compare(ours, steps, good, crowd=0, variant=line.start.variant) for steps in theirs
        )
        matches.append(max(found))
    if matches:
        flagged = sum(one.is_suspect or one.is_beyond_chance(0) for one in matches)
        text = f"{flagged} of {len(matches)}; the closest matches by {max(matches).share:.0%}"
        yield "people's solutions flagged as copies", "none", text, flagged == 0


def cost(new_site, _):
    small, large = (run(new_site(), "crowds", "check", size)["ms"] for size in (100, 100_000))
    text = f"{large:.1f} ms against {small:.1f} ms: {large / small:.2f}×"
    yield "checking a win among 100,000, against 100", "2×", text, large <= 2 * small


def peak_mb_of(command):
    """It reads /proc, because `getrusage` would count what this process held when it forked."""
    with subprocess.Popen(command, stdout=sys.stderr) as process:
        while process.poll() is None:
            if found := re.search(
                r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text()
            ):
                peak_kb = int(found[1])
            time.sleep(0.05)
    assert process.returncode == 0
    return peak_kb / 1024


def archive(new_site, _):
    peaks = []
    for size in (1000, 10_000):
        day = run(site := new_site(), "crowds", "day", size)["day"]
        with site:
            began = time.monotonic()
            content = site.visitor().get(f"/daily/{day}/archive").raise_for_status().content
            download_s = time.monotonic() - began
        (path := site.folder / "archive.jsonl").write_bytes(content)
        began = time.monotonic()
        peaks.append(peak_mb_of([PROGRAM, "verify", path]))
        verify_s = time.monotonic() - began
        text = f"{len(content) / 1e6:.0f} MB in {download_s:.1f} s; verified in {verify_s:.0f} s"
        yield f"an archive of {size:,} games", "", text, None
    text = f"{peaks[1]:.0f} MB against {peaks[0]:.0f} MB"
    yield "verify's memory for 10,000 games, against 1,000", "2×", text, peaks[1] <= 2 * peaks[0]


PARTS = {part.__name__: part for part in (season, people, cost, archive)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"Some of: {', '.join(PARTS)}. By default, all.")
    parser.add_argument("--seed", type=int, default=4)
    parser.add_argument("--wins", type=int, default=10_000, help="How many honest ones.")
    parser.add_argument("--solutions", type=Path, help="A file of solutions that people wrote.")
    chosen = parser.parse_args()
    with sites_on("SQLite") as maker:
        table = [row for name in chosen.parts or PARTS for row in PARTS[name](maker, chosen)]
    print_table(["measure", "target", "found"], table)
