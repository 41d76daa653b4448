"""The scene of one user who starts solo games in a loop."""

import asyncio
import time
from collections import Counter
from statistics import median, quantiles

import httpx

from tests.benchmarks.load.clients import hang_up, many, post
from tests.benchmarks.load.playing import new_game, play, solvers_cpu_s
from tests.benchmarks.load.scene import Row, Scene, run

_PLAYERS, _MOVES_PER_S, _SECONDS = 20, 100, 8
_LOOPS = 16
_TIMED_STARTS = 15
_SETTINGS = {
    "FREECELL_RATE_LIMITS": "on",
    "FREECELL_DEAL_STOCK": "10",
    "FREECELL_RANKED_VARIANTS": "freecell",
}


def solo_loop(bench):
    """Twenty players make 100 moves per second between them for 8 s, with the rate limits on.

    Meanwhile one user asks for solo games on 16 connections, each again as soon as it is answered,
    whatever the answer. The stock is full at the start. Afterwards, on a quiet site, another user
    starts 15 very hard games one after another, from the stock.
    """
    with bench.new_site(**_SETTINGS) as site:
        _wait_for_the_stock(site)
        quiet_ms, _ = run(_moves_beside(site, 0))
        looped_ms, statuses = run(_moves_beside(site, _LOOPS))
        _wait_for_the_stock(site)
        start_ms = run(_very_hard_start_ms(site))
    return {
        "errors": statuses.total() - statuses[201] - statuses[429],
        "started": statuses[201],
        "refused": statuses[429],
        "quiet_ms": quiet_ms,
        "looped_ms": looped_ms,
        "start_ms": start_ms,
    }


def _wait_for_the_stock(site):
    """It is full once the solver's processes have rested for longer than the task's period."""
    before = None
    while (now := solvers_cpu_s(site)) != before:
        before = now
        time.sleep(6)


async def _moves_beside(site, loops):
    """The 99th percentile of a move's acknowledgement in ms, and the loops' HTTP statuses."""
    bots = [bot for _, bot in await many(_PLAYERS, lambda number: new_game(site, 1 + number % 2))]
    token = (await post(site.port, "/players"))["token"]
    statuses = Counter()

    async def loop(client):
        while not moves.done():
            statuses[(await client.post("/api/v1/games")).status_code] += 1

    headers = {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(base_url=site.url, headers=headers, timeout=60) as client:
        moves = asyncio.create_task(play(site, bots, _SECONDS, _MOVES_PER_S))
        await asyncio.gather(moves, *(loop(client) for _ in range(loops)))
    hang_up(bot.socket for bot in bots)
    return 1000 * quantiles(moves.result().waits, n=100)[-1], statuses


async def _very_hard_start_ms(site):
    token, times = (await post(site.port, "/players"))["token"], []
    for _ in range(_TIMED_STARTS):
        began_at = time.monotonic()
        await post(site.port, "/games", token, difficulty="very_hard")
        times.append(time.monotonic() - began_at)
    return 1000 * median(times)


SCENES = {
    "solo-loop": Scene(
        solo_loop,
        [
            Row(
                "one user starting solo games in a loop: started; refused; errors",
                "30 per minute; the rest; 0",
                "{started:.0f}; {refused:.0f}; {errors}",
                {"started": 30, "errors": 0},
            ),
            Row(
                "other players' moves meanwhile, 99th percentile",
                "100 ms",
                "{looped_ms:.0f} ms; {quiet_ms:.0f} ms alone",
                {"looped_ms": 100},
            ),
            Row("starting a very hard solo game from the stock, median", "", "{start_ms:.0f} ms"),
        ],
    ),
}
