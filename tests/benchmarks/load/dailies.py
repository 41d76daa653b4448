"""Scenes of the daily."""

import asyncio
import json
import time

from games import rules
from tests.benchmarks.load.clients import connect, hang_up, many, post
from tests.benchmarks.load.playing import frame
from tests.benchmarks.load.scene import Row, Scene, run

_STARTERS, _STARTING_S = 1000, 10


def rush(bench):
    with bench.new_site() as site:
        errors, wait_ms, seconds = run(daily_rush(site))
    return {"errors": errors, "wait_ms": wait_ms, "rush_s": seconds}


async def daily_rush(site):
    """Each starts, opens the socket and moves at once. That move's time is the wait that counts."""
    tokens = [
        made["token"] for made in await many(_STARTERS + 1, lambda _: post(site.port, "/players"))
    ]
    await post(site.port, "/daily/attempt", tokens.pop())
    # The day's par is worked out now.
    await asyncio.sleep(15)
    sockets = []

    async def start(place, token):
        await asyncio.sleep(place * _STARTING_S / _STARTERS)
        game = await post(site.port, "/daily/attempt", token)
        sockets.append(socket := await connect(site.port, f"/ws/v1/games/{game['id']}", token))
        socket.heard = (answers := asyncio.Queue()).put_nowait
        socket.send(frame(1, rules.Move(game["board"]["columns"][0][-1], "a")))
        return json.loads(await answers.get())["events"][0]["at_ms"]

    began_at = time.monotonic()
    outcomes = await asyncio.gather(*map(start, range(_STARTERS), tokens), return_exceptions=True)
    seconds = time.monotonic() - began_at
    hang_up(sockets)
    waits = [outcome for outcome in outcomes if isinstance(outcome, int)]
    return len(outcomes) - len(waits), max(waits, default=0), seconds


SCENES = {
    "daily-rush": Scene(
        rush,
        [
            Row(
                "1,000 starting the daily within 10 s: errors; the longest counted wait",
                "0; 250 ms",
                "{errors}; {wait_ms:.0f} ms; all in after {rush_s:.0f} s",
                {"errors": 0, "wait_ms": 250},
            )
        ],
    ),
}
