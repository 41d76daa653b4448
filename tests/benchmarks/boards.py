"""Leaderboard pages among a million results: `make bench-boards`. docs/speed.md has the method."""

import json
import sys
import time
from statistics import median

import httpx

from tests.benchmarks.figures import note, print_table
from tests.benchmarks.sites import DATABASES, fill, sites_on

LOADS = 21


def load_ms(site, path, viewer):
    with httpx.Client(cookies={"sessionid": viewer["session"]}, trust_env=False) as browser:
        times = []
        for _ in range(LOADS):
            began_at = time.perf_counter()
            assert 'id="me"' in browser.get(site.url + path).text
            times.append(1000 * (time.perf_counter() - began_at))
    return median(times)


def measure(database):
    with sites_on(database) as new_site:
        note(f"Filling {database}, which takes some minutes")
        made = json.loads(fill(site := new_site(), "results"))
        day, viewers = f"/daily/{made['day']}", made["viewers"]
        pages = {
            "the day by time": f"{day}?",
            "by score": f"{day}?by=score&",
            "the season": "/leaderboards/season?",
        }
        with site:
            for name, path in pages.items():
                middle, last = (load_ms(site, f"{path}find_me=1", viewer) for viewer in viewers)
                yield database, name, f"{middle:.0f} and {last:.0f} ms", max(middle, last) <= 100
        many = max(viewer["queries"] for viewer in viewers)
        yield database, "queries", f"{made['few']} at 200 results, {many} now", many <= made["few"]


if __name__ == "__main__":
    rows = [row for database in sys.argv[1:] or DATABASES for row in measure(database)]
    print_table(["database", "page, with find me", "for the middle player, and the last"], rows)
