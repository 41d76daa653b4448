"""Scenes of a site that is a year old: 20,000 players, 350,000 games and 22,000 competitions.

Filling it takes about a quarter of an hour. With BENCH_KEEP set to a folder, the filled sites are
kept there as backups, and later runs on the same day restore them.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from itertools import count
from pathlib import Path
from statistics import median
from threading import Event

import httpx

from tests.benchmarks.figures import note
from tests.benchmarks.load.playing import cpu_s, until_idle
from tests.benchmarks.load.scene import Row, Scene, run
from tests.benchmarks.sites import fill

YOUNG, OLD = (100, 7), (20_000, 365)
"""Players and days."""
_LOADS = 7
_SETTINGS = {"SECRET_KEY": "for benchmarks only", "FREECELL_TRUSTED_PROXIES": "127.0.0.1"}
# They take the secret of a link, a logo's size, or an id of Django's own.
_NOT_FILLED = {"uidb36", "key", "code", "pk", "size", "object_id", "content_type_id"}
_NOT_FILLED |= {"announcement_id"}
_NOTED = 12


@cache
def _folder():
    return os.environ.get("BENCH_KEEP") or tempfile.TemporaryDirectory()


def filled_site(bench, size, **settings):
    """A site that is not started yet, and what `year_of_play` printed for it."""
    site = bench.new_site(**_SETTINGS, **settings)
    site.environment["FREECELL_TIME_ZONE"] = "UTC"
    folder = Path(getattr(_folder(), "name", _folder()))
    backup = folder / f"{size[0]}-{datetime.now(UTC):%F}.gz"
    if backup.exists():
        site.manage("restore", str(backup))
    else:
        backup.with_suffix(".json").write_text(_module(site, "year_of_play", *map(str, size)))
        site.manage("backup", str(backup))
    fill(site, "vacuum")
    return site, json.loads(backup.with_suffix(".json").read_text())


def _module(site, name, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.load.{name}", *arguments]
    return subprocess.check_output(command, env=site.environment, cwd=site.cwd, text=True)


class Reader:
    """Unless it is `one_visitor`, each request is a new one's, so none is made to rest."""

    def __init__(self, site, facts, address="10.0.0.1", *, one_visitor=False):
        self._facts, self._numbers = facts, count(step=0 if one_visitor else 1)
        headers = {"X-Forwarded-For": address}
        self._client = httpx.Client(
            base_url=site.url, headers=headers, trust_env=False, timeout=120
        )

    def ms(self, pattern, viewer=None):
        """None if it is refused."""
        path = re.sub(r"<(\w+)>", lambda name: str(self._facts["values"][name[1]]), pattern)
        cookie = f"sessionid={self._facts['sessions'][viewer]}" if viewer else ""
        cookie = f"number={next(self._numbers)}; {cookie}".strip("; ")
        began_at = time.perf_counter()
        status = self._client.get(path, headers={"Cookie": cookie}).status_code
        assert status < 500, path
        return 1000 * (time.perf_counter() - began_at) if status == 200 else None

    def median_ms(self, pattern, viewer=None, loads=_LOADS):
        return median(self.ms(pattern, viewer) for _ in range(loads))


def old_site(bench):
    """Every page, API route, admin list and preview, against a site of 100 players a week old.

    The routes come from Django's own list, so a new feature is in it. Each is read by a visitor and
    by the keenest player, who runs the largest club, or else by an admin. Its time is the median of
    seven loads after a first one, on each site in turn. The slowest are noted as it runs.

    An idle server's CPU includes SQLite's, but not PostgreSQL's.
    """
    (young, young_facts), (old, facts) = (filled_site(bench, size) for size in (YOUNG, OLD))
    stored_bytes = int(fill(old, "bytes-per-game"))
    with young, old:
        for site in (young, old):
            run(until_idle(site))
        patterns = _module(young, "listing_routes").split()
        figures = compare_routes(Reader(young, young_facts), Reader(old, facts), patterns)
        figures |= {"bytes": stored_bytes} | _idle(young, old) | _long_game(bench, old, facts)
    old.environment["FREECELL_RATE_LIMITS"] = "on"
    with old:
        return figures | disturbance(old, facts)


def compare_routes(young, old, patterns):
    times, first_ms = {}, {}
    for pattern in patterns:
        if _NOT_FILLED & set(re.findall(r"<(\w+)>", pattern)):
            continue
        for viewer in (None, "player", "admin"):
            if viewer == "admin" and (pattern, "player") in times:
                continue
            if young.ms(pattern, viewer) and (first := old.ms(pattern, viewer)):
                loads = [
                    (young.ms(pattern, viewer), old.ms(pattern, viewer)) for _ in range(_LOADS)
                ]
                times[pattern, viewer] = [median(one) for one in zip(*loads, strict=True)]
                first_ms[pattern, viewer] = first
    ratios = {key: old_ms / young_ms for key, (young_ms, old_ms) in times.items()}
    for title, measure in [("Grown most", ratios), ("Slowest first load", first_ms)]:
        note(title)
        for key in sorted(measure, key=measure.get, reverse=True)[:_NOTED]:
            before, after = times[key]
            first = f"{first_ms[key]:.0f} at first"
            note(f"  {ratios[key]:.1f}×: {before:.0f} to {after:.0f} ms, {first}: {key}")
    ghosts = "/api/v1/games/<game_id>/ghosts", "player"
    return {
        "routes": len(ratios),
        "grown": sum(ratio > 2 for ratio in ratios.values()),
        "usual": median(ratios.values()),
        "worst_ratio": max(ratios.values()),
        "ghosts": ratios[ghosts],
        "ghosts_ms": times[ghosts][1],
    }


def _idle(*sites):
    before = [cpu_s(site) for site in sites]
    time.sleep(20)
    young, old = (5 * (cpu_s(site) - was) for site, was in zip(sites, before, strict=True))
    return {"young_idle": young, "old_idle": old, "idle": old / young}


def _long_game(bench, site, facts):
    reader, path = Reader(site, facts), f"/games/{facts['long_games']['ended']}"
    reader.ms(path)
    before = cpu_s(site)
    reader.median_ms(path, loads=200)
    return {"long_game_e": 1e6 * (cpu_s(site) - before) / 200 / bench.e_us()}


def disturbance(site, facts):
    """A player's home page, while a visitor asks for one costly route on six connections."""
    games = facts["long_games"]
    table = "/api/v1/leaderboards/solo?period=all&format=csv"
    costly = [table, "/api/v1/openapi.json", "/api/v1/docs", "/tournaments"]
    costly += [f"/games/{games['running']}", f"/api/v1/games/{games['ended']}/notation"]
    player, ratios = Reader(site, facts), {}
    csv_ms = player.median_ms(table)

    def waits_ms():
        return median(time.sleep(0.1) or player.ms("/", "player") for _ in range(30))

    for path in costly:
        quiet_ms = waits_ms()
        with _asking_for(site, facts, path):
            ratios[path] = waits_ms() / quiet_ms
        note(f"  {ratios[path]:.1f}× beside {path}")
    return {"disturbed": max(ratios.values()), "csv_ms": csv_ms}


@contextmanager
def _asking_for(site, facts, path):
    done = Event()

    def keep_asking(reader):
        while not done.is_set():
            assert reader.ms(path)

    with ThreadPoolExecutor(6) as threads:
        readers = [Reader(site, facts, "10.0.0.2", one_visitor=True) for _ in range(6)]
        asking = [threads.submit(keep_asking, reader) for reader in readers]
        try:
            time.sleep(0.5)
            yield
        finally:
            done.set()
    for one in asking:
        one.result()


SCENES = {
    "old-site": Scene(
        old_site,
        [
            Row(
                "every route on a year-old site, against a week-old one",
                "2×",
                "{grown:.0f} of {routes:.0f} over; median {usual:.2f}×, worst {worst_ratio:.1f}×",
                {"worst_ratio": 2},
            ),
            Row(
                "of those, the ghosts of deal 1",
                "2×",
                "{ghosts:.1f}×: {ghosts_ms:.0f} ms",
                {"ghosts": 2},
            ),
            Row(
                "its idle CPU, likewise",
                "1.5×",
                "{idle:.1f}×: {old_idle:.1f}% of a core",
                {"idle": 1.5},
            ),
            Row(
                "the page of a packed game of 5,000 events",
                "100 E",
                "{long_game_e:.0f} E",
                {"long_game_e": 100},
            ),
            Row(
                "a page, beside the costliest of six routes",
                "3×",
                "{disturbed:.1f}×",
                {"disturbed": 3},
            ),
            Row(
                "the whole database, for each game",
                "4,000 bytes",
                "{bytes:,.0f} bytes",
                {"bytes": 4000},
            ),
            Row("a CSV of 10,000 rows", "60 ms", "{csv_ms:.0f} ms", {"csv_ms": 60}),
        ],
    )
}
