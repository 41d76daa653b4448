"""The scene of a league of 60 players and 10 rounds, and one of 5,000 and 52."""

import json
import subprocess
import sys
from statistics import median

import httpx

from tests.benchmarks.load.announcements import page_ms
from tests.benchmarks.load.scene import Row, Scene
from tests.benchmarks.load.upkeep import stranger_during

_FILL = [sys.executable, "-m", "tests.benchmarks.load.full_leagues"]
_PAGES = {
    "its page": ("member", "/leagues/{league}"),
    "its standings": ("member", "/api/v1/leagues/{league}/standings"),
    "its club's page": ("member", "/clubs/{club}"),
    "who has not played": ("owner", "/leagues/{league}/manage"),
    "the divisions' form": ("owner", "/leagues/{league}/players"),
    "its CSV": ("member", "/api/v1/leagues/{league}/standings?format=csv"),
}


def leagues(bench):
    """A page's time is the median of nine loads.

    Then a stranger wins one game after another, while the large table is written again five times.
    """
    site = bench.new_site(SECRET_KEY="for benchmarks only")
    sizes = json.loads(
        subprocess.check_output([*_FILL, "fill"], env=site.environment, cwd=site.cwd)
    )
    figures = {}
    with site:
        for size, facts in sizes.items():
            for number, (who, path) in enumerate(_PAGES.values()):
                cookies = {"sessionid": facts[who]}
                with httpx.Client(base_url=site.url, cookies=cookies, trust_env=False) as client:
                    times = (page_ms(client, path.format_map(facts)) for _ in range(9))
                    figures[f"{size}_{number}"] = median(times)
        return figures | stranger_during(site, "changing", [*_FILL, "change"])


SCENES = {
    "leagues": Scene(
        leagues,
        [
            *(
                Row(f"{name}: small league; large", "", f"{{small_{n}:.0f}}; {{large_{n}:.0f}} ms")
                for n, name in enumerate(_PAGES)
            ),
            Row(
                "a move, while the large table changes",
                "none over 100 ms",
                "{changing_move_ms:.1f} ms, at worst {changing_worst_move_ms:.0f}, "
                "for {changing_s:.0f} s",
                {"changing_worst_move_ms": 100, "changing_errors": 0},
            ),
        ],
        databases=("SQLite",),
    )
}
