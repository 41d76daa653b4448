"""The scene of a club of 5,000 whose inboxes are full."""

import json
import subprocess
import sys
import time
from statistics import median

import httpx

from tests.benchmarks.load.scene import Row, Scene
from tests.benchmarks.load.upkeep import stranger_during

_FILL = [sys.executable, "-m", "tests.benchmarks.load.full_inboxes"]
_PAGES = ("/inbox", "/api/v1/me/inbox", "/challenges", "/api/v1/challenges", "/")


def announcements(bench):
    """A stranger wins one game after another: first alone, and then during five announcements.

    Each reaches 5,000 inboxes of 100 items. Then pages are timed for a member with 500 challenges
    against one rival, and for a new player. A time is the median of nine loads.
    """
    site = bench.new_site(SECRET_KEY="for benchmarks only")
    facts = json.loads(
        subprocess.check_output([*_FILL, "fill"], env=site.environment, cwd=site.cwd)
    )
    with site:
        figures = stranger_during(
            site, "alone", [sys.executable, "-c", "import time; time.sleep(15)"]
        )
        figures |= stranger_during(site, "told", [*_FILL, "announce"])
        for who, session in facts["sessions"].items():
            with httpx.Client(
                base_url=site.url, cookies={"sessionid": session}, trust_env=False
            ) as client:
                for number, path in enumerate([*_PAGES, facts["challenges"][who]]):
                    figures[f"{who}_{number}"] = median(page_ms(client, path) for _ in range(9))
    return figures


def page_ms(client, path):
    began_at = time.perf_counter()
    client.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - began_at)


SCENES = {
    "announcements": Scene(
        announcements,
        [
            Row("a move, alone", "", "{alone_move_ms:.1f} ms, at worst {alone_worst_move_ms:.0f}"),
            Row(
                "a move, during five announcements to 5,000",
                "none over 100 ms",
                "{told_move_ms:.1f} ms, at worst {told_worst_move_ms:.0f}, for {told_s:.0f} s",
                {"told_worst_move_ms": 100, "told_errors": 0},
            ),
            *(
                Row(f"{path}: new player; keen one", "", f"{{new_{n}:.0f}}; {{keen_{n}:.0f}} ms")
                for n, path in enumerate([*_PAGES, "a challenge"])
            ),
        ],
        databases=("SQLite",),
    )
}
