"""The server under load: `make bench`. docs/speed.md has the method.

It prints a Markdown table, and exits 1 if a target is missed. It takes the number of rounds.
"""

import asyncio
import resource
import sys
from collections import defaultdict
from statistics import median, quantiles

from tests.benchmarks.figures import note, print_table
from tests.benchmarks.load import playing, scenes
from tests.benchmarks.sites import DATABASES, fill, sites_on

BASELINES = [sys.executable, "-m", "tests.benchmarks.load.baselines"]
SPEED_UPS = {"PostgreSQL": 15, "SQLite": 10}
LONGEST_SCENE_S = 600
CROWD_S = 6


def run(scene):
    return asyncio.run(asyncio.wait_for(scene, LONGEST_SCENE_S))


def one_round(plain, site, full):
    """A ratio is taken within its round, between measurements made close together."""
    echo, textbook = run(playing.echoes(plain)), run(playing.crowd(plain, 5, textbook=True))
    ours, among_a_million = (run(playing.crowd(each, CROWD_S)) for each in (site, full))
    paced = run(playing.crowd(site, CROWD_S, rate=1000))
    small, large = (run(scenes.delivery_us(site, audience)) for audience in (1000, 5000))
    short_s, long_s = scenes.verifying_s(80), scenes.verifying_s(800)
    return {
        "e_us": echo.cpu_us,
        "textbook": textbook.rate,
        "rate": ours.rate,
        "speed_up": ours.rate / textbook.rate,
        "move_us": ours.cpu_us,
        "move_e": ours.cpu_us / echo.cpu_us,
        "p99_ms": 1000 * quantiles(paced.waits, n=100)[98],
        "delivery_us": small,
        "delivery_e": small / echo.cpu_us,
        "at_5000": large / small,
        "when_full": ours.rate / among_a_million.rate,
        "verified": 1 / short_s,
        "when_long": long_s / short_s,
    }


def measure(database, rounds):
    samples = defaultdict(list)
    with sites_on(database) as new_site:
        fill(full := new_site(), "events")
        with new_site(BASELINES) as plain, full:
            for number in range(1, rounds + 1):
                note(f"{database}: round {number} of {rounds}")
                with new_site() as site:
                    found = one_round(plain, site, full)
                with new_site() as site:
                    found["socket_kb"] = run(scenes.idle_socket_kb(site))
                    found["errors"], found["wait_ms"], found["rush_s"] = run(
                        scenes.daily_rush(site)
                    )
                    found["game_ms"] = run(scenes.whole_game_ms(site))
                note({name: round(value, 2) for name, value in found.items()})
                for name, value in found.items():
                    samples[name].append(value)
        with new_site() as site:
            *_, warm, _, last = run(scenes.memory_after_crowds(site, 4))
    medians = {name: median(values) for name, values in samples.items()}
    return medians | {
        "errors": sum(samples["errors"]),
        "growth": last / warm - 1,
        "mb": last / 1000,
    }


def rows(figures):
    def row(measure, target, text, meets=None):
        cells = [text.format(**figures[database]) for database in DATABASES]
        return measure, target, *cells, meets and all(meets(figures[db], db) for db in DATABASES)

    yield row("E: server CPU of a raw echo", "", "{e_us:.0f} µs")
    yield row("the textbook consumer's moves per second", "", "{textbook:.0f}")
    yield row(
        "moves per second, 200 players with a spectator each",
        "15× and 10× the textbook's",
        "{rate:,.0f}: {speed_up:.1f}×",
        lambda found, database: found["speed_up"] >= SPEED_UPS[database],
    )
    for measure, target, text, limits in [
        (
            "server CPU per move at that load",
            "4 E",
            "{move_us:.0f} µs: {move_e:.1f} E",
            {"move_e": 4},
        ),
        (
            "acknowledgement at 1,000 moves per second, p99",
            "40 ms",
            "{p99_ms:.0f} ms",
            {"p99_ms": 40},
        ),
        (
            "server CPU per delivery, 1,000 spectators",
            "0.6 E",
            "{delivery_us:.0f} µs: {delivery_e:.2f} E",
            {"delivery_e": 0.6},
        ),
        ("the same with 5,000", "1.25× that", "{at_5000:.2f}×", {"at_5000": 1.25}),
        ("memory per idle socket", "40 KB", "{socket_kb:.0f} KB", {"socket_kb": 40}),
        (
            "growth in memory over 100,000 moves",
            "none (under 2%)",
            "{growth:+.1%} of {mb:.0f} MB",
            {"growth": 0.02},
        ),
        (
            "1,000 starting the daily within 10 s: errors; the longest counted wait",
            "0; 250 ms",
            "{errors}; {wait_ms:.0f} ms; all in after {rush_s:.0f} s",
            {"errors": 0, "wait_ms": 250},
        ),
        (
            "a move's cost with 1,000,000 events stored",
            "1.2×",
            "{when_full:.2f}×",
            {"when_full": 1.2},
        ),
    ]:
        yield row(
            measure,
            target,
            text,
            lambda found, _, most=limits: all(found[name] <= most[name] for name in most),
        )
    yield row("server CPU per game, besides its moves", "", "{game_ms:.0f} ms")
    yield row(
        "logs of 80 events verified per second",
        "500",
        "{verified:.0f}",
        lambda found, _: found["verified"] >= 500,
    )
    yield row(
        "a game ten times as long",
        "12×",
        "{when_long:.1f}×",
        lambda found, _: found["when_long"] <= 12,
    )


if __name__ == "__main__":
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))
    count = int(sys.argv[1]) if sys.argv[1:] else 3
    measured = {database: measure(database, count) for database in DATABASES}
    print_table(["measure", "target", *DATABASES], list(rows(measured)))
