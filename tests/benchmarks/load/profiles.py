"""Scenes of a player with 5,000 games."""

import json
import subprocess
import sys
import time
from statistics import median

import httpx

from tests.benchmarks.load.playing import memory_kb
from tests.benchmarks.load.scene import Row, Scene

_LOADS = 60
_SLOW_READER_PAUSE_S = 10


def fill(site, *options):
    command = [sys.executable, "-m", "tests.benchmarks.load.veterans", *options]
    return json.loads(subprocess.check_output(command, env=site.environment, cwd=site.cwd))


def profile(bench):
    """The median time to load the profiles of players with 50 and 5,000 games, in turns.

    Each is loaded by a visitor, and by its own player. Their results are made up.
    """
    players = fill(site := bench.new_site())
    times = {(viewer, name): [] for viewer in ("visitor", "own") for name in players}
    with site, httpx.Client(base_url=site.url, trust_env=False) as browser:
        for _ in range(_LOADS):
            for (viewer, name), samples in times.items():
                cookie = f"sessionid={players[name]['session']}" if viewer == "own" else ""
                began_at = time.perf_counter()
                page = browser.get(f"/players/{name}", headers={"Cookie": cookie}).text
                samples.append(1000 * (time.perf_counter() - began_at))
                assert 'id="moves"' in page
                assert ("Your pages" in page) == (viewer == "own")
    figures = {}
    for viewer in ("visitor", "own"):
        few, many = (median(times[viewer, name]) for name in ("Newcomer", "Veteran"))
        figures |= {f"{viewer}_few": few, f"{viewer}_many": many, viewer: many / few}
    return figures


def export(bench):
    """Download a player with 5,000 real logs of 100 events, and pause for ten seconds on the way.

    The figure is the most that the server's resident memory has grown, read after every chunk.
    """
    token = fill(site := bench.new_site(), "logs")["Veteran"]["token"]
    headers = {"Authorization": f"Bearer {token}"}
    with site, httpx.Client(base_url=site.url, headers=headers, trust_env=False) as client:
        client.get("/api/v1/me").raise_for_status()
        before = peak = memory_kb(site)
        began_at, chunks = time.monotonic(), []
        with client.stream("GET", "/api/v1/me/data", timeout=60) as download:
            for chunk in download.iter_bytes(2**16):
                time.sleep(0 if chunks else _SLOW_READER_PAUSE_S)
                chunks.append(chunk)
                peak = max(peak, memory_kb(site))
        seconds = time.monotonic() - began_at - _SLOW_READER_PAUSE_S
    logs = [game["log"] for game in json.loads(b"".join(chunks))["games"]]
    assert [log["result"]["status"] for log in logs] == ["won"] * 5000
    return {
        "grown_mb": (peak - before) / 1000,
        "file_mb": sum(map(len, chunks)) / 1e6,
        "s": seconds,
    }


SCENES = {
    "profile": Scene(
        profile,
        [
            Row(
                f"the profile of a player with 5,000 games, against one with 50: {seen_by}",
                "1.5×",
                f"{{{key}:.2f}}× ({{{key}_many:.0f}} and {{{key}_few:.0f}} ms)",
                {key: 1.5},
            )
            for key, seen_by in [("visitor", "seen by a visitor"), ("own", "seen by its player")]
        ],
    ),
    "export": Scene(
        export,
        [
            Row(
                "exporting that player: the server's memory grows by",
                "30 MB",
                "{grown_mb:.0f} MB, for {file_mb:.0f} MB in {s:.0f} s",
                {"grown_mb": 30},
            )
        ],
    ),
}
