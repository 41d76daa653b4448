"""The scene of background work on a large SQLite site, and what a stranger notices of it."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from statistics import median

from tests.benchmarks.load.playing import cpu_s
from tests.benchmarks.load.scene import Row, Scene
from tests.support.cases import DEAL, WIN
from tests.support.site import commands

_FILL = [sys.executable, "-m", "tests.benchmarks.load.year_of_races"]
_UNFINISHED = """
    SELECT (SELECT count(*) FROM jobs_job WHERE due_at < datetime('now', '+30 seconds'))
    + (SELECT count(*) FROM store_snapshot WHERE status = 'playing' AND seq = 0)
"""
_LONGEST_S = 600
_IDLE_S = 10


def upkeep(bench):
    """The site has 10,000 rated races of 500 players. A stranger wins one game after another.

    Meanwhile, in turn: a regular racer's first race is struck, which changes nearly every later
    rating; 5,000 games expire at once; and `audit` and `rebuild` run beside the server.
    """
    site = bench.new_site()
    struck = json.loads(_fill(site, "races"))["game"]
    with site:
        return disturbances(site, struck)


def disturbances(site, struck, names=("audit", "rebuild")):
    time.sleep(_IDLE_S)
    before = cpu_s(site)
    time.sleep(_IDLE_S)
    figures = {"idle_percent": 100 * (cpu_s(site) - before) / _IDLE_S}
    figures |= stranger_during(site, "ruling", [*_FILL, "strike", struck])
    figures |= stranger_during(site, "expiry", [*_FILL, "overdue"])
    for name in names:
        figures |= stranger_during(site, name, [*site.program, "manage", name])
    return figures


def _fill(site, what):
    return subprocess.check_output([*_FILL, what], env=site.environment, cwd=site.cwd)


def _count(site, query):
    with closing(sqlite3.connect(site.folder / "arena.sqlite3")) as database:
        return database.execute(query).fetchone()[0]


def stranger_during(site, name, command):
    """Plays until the command has ended, and the server has done all that follows from it."""
    ratings = "SELECT count(*) FROM ratings_rating"
    began_at, rated, fewest = time.monotonic(), _count(site, ratings), []
    handshakes, moves, results = [], [], []
    with subprocess.Popen(
        command, env=site.environment, cwd=site.cwd, stdout=subprocess.DEVNULL
    ) as process:
        while time.monotonic() < began_at + _LONGEST_S:
            has_ended = process.poll() is not None
            _win(site.guest(), handshakes, moves, results)
            fewest.append(_count(site, ratings))
            time.sleep(0.2)
            # The stranger's own jobs may be among them.
            if has_ended and _count(site, _UNFINISHED) < 3 and not _is_rating(site):
                break
        process.terminate()
    figures = {
        "s": time.monotonic() - began_at,
        "move_ms": 1000 * median(moves),
        "worst_move_ms": 1000 * max(moves),
        "handshake_ms": 1000 * max(handshakes),
        "result_s": max(results),
        "missing": rated - min(fewest),
        "errors": bool(process.returncode),
    }
    return {f"{name}_{figure}": value for figure, value in figures.items()}


def _is_rating(site):
    return _count(site, "SELECT count(*) FROM jobs_job WHERE kind = 'rate_races'")


def _win(player, handshakes, moves, results):
    def timed(waits, work):
        began_at = time.monotonic()
        answer = work()
        waits.append(time.monotonic() - began_at)
        return answer

    def until_ranked():
        while not player.get(f"/deals/{DEAL}/leaderboard").json()["me"]:
            time.sleep(0.05)

    game = player.practise(DEAL)
    socket = timed(handshakes, lambda: player.join(game))
    for command in commands(WIN):
        timed(moves, lambda command=command: socket.ask(command))
        time.sleep(0.01)
    timed(results, until_ranked)
    socket.close()


def _row(name, measure):
    text = (
        "{N_s:.0f} s: moves {N_move_ms:.0f} ms, at worst {N_worst_move_ms:.0f}; handshakes "
        "{N_handshake_ms:.0f} ms; results {N_result_s:.1f} s; {N_missing} ratings missing"
    ).replace("N_", f"{name}_")
    # The strike itself takes two ratings away.
    limits = {"worst_move_ms": 500, "handshake_ms": 500, "result_s": 2, "missing": 2, "errors": 0}
    at_most = {f"{name}_{figure}": limit for figure, limit in limits.items()}
    return Row(measure, "no move over 500 ms, no result over 2 s", text, at_most)


SCENES = {
    "upkeep": Scene(
        upkeep,
        [
            Row("an idle server with 10,000 races", "", "{idle_percent:.1f}% of a core"),
            _row("ruling", "a stranger, while 10,000 races are rated again"),
            _row("expiry", "while 5,000 games expire"),
            _row("audit", "during `audit`"),
            _row("rebuild", "during `rebuild`"),
        ],
        databases=("SQLite",),
    )
}
