"""Scenes of leaderboards: a crowd that looks at one, a very long one, and a veteran's result."""

import asyncio
import json
import re
import time
from html import unescape
from statistics import median

from games import log
from tests.benchmarks.load import profiles
from tests.benchmarks.load.browser import Browser
from tests.benchmarks.load.clients import connect, hang_up, many, post
from tests.benchmarks.load.dailies import Table
from tests.benchmarks.load.playing import cpu_s, frame, script, until_idle
from tests.benchmarks.load.scene import Row, Scene, run
from tests.benchmarks.sites import fill

_WINS = 8
_LOADS = 100
_RESULTS = 30
_REFRESH = "X-Refresh: 1\r\n"
# The bots' wins must count, however fast they are.
_NO_HOLDS = {"FREECELL_REVIEW_PACE": "0"}


def viewers(bench):
    """50 and then 1,000 signed-in players have the daily's leaderboard open, and are on it.

    Each follows its socket and fetches its standings as the page's script does. A new player wins
    the daily every second, while a visitor loads the daily's page ten times per second. The cost of
    a refresh is the server's CPU time beyond that of the same seconds with no viewer, so it
    includes the frames and the shared renders. Whole pages are loaded while nothing changes.

    Any request costs about 10 E. The rest is a few small queries and, for a player, the template
    around the shared rows.
    """
    day = json.loads(fill(site := bench.new_site(**_NO_HOLDS), "viewers"))
    with site:
        figures = run(_viewers(site, day["deal"], day["sessions"]))
        e_us = bench.e_us()
    return figures | {
        f"{name}_e": figures[name] / e_us for name in ("refresh", "visitor", "player")
    }


def crowded_day(bench):
    """100,000 made-up players have won the daily, and the server computes their monthly points.

    Meanwhile, a player wins one practice game after another, and waits for each one's rank. Then 21
    players in the middle and 21 at the end press "Find me", each on a page that is not cached yet.
    `BENCH_DAYS=10` adds nine earlier days, which makes a million results.

    PostgreSQL is vacuumed and analysed first. The rank and the total walk the leaderboard's index
    once between them, so the time grows with its length.
    """
    day = json.loads(fill(site := bench.new_site(**_NO_HOLDS), "crowded-day"))
    with site:
        figures = run(_during_tally(site))
        fill(site, "vacuum")
        return figures | run(_find_me(site, day["middle"], day["last"]))


def new_result(bench):
    """Players with 50 and 5,000 made-up games take turns to start a solo game and resign it.

    The figure is the server's CPU time from the resignation until the result panel has its rank.
    """
    players = profiles.fill(site := bench.new_site())
    with site:
        few, many = run(_result_ms(site, [player["session"] for player in players.values()]))
    return {"few": few, "many": many, "ratio": many / few}


class Viewer:
    """A leaderboard's page, with what `live-refresh.js` does."""

    def __init__(self, browser):
        self.browser, self.refreshes = browser, 0
        self._outdated = asyncio.Event()

    async def open(self):
        page = await self.browser.get("/leaderboards")
        socket = await self.browser.open_socket(unescape(re.search(r'follows="(.*?)"', page)[1]))
        socket.heard = lambda _: self._outdated.set()
        self._task = asyncio.create_task(self._follow())
        return self

    def close(self):
        if self._task.done():
            self._task.result()
        self._task.cancel()
        self.browser.close()

    async def _follow(self):
        while await self._outdated.wait():
            self._outdated.clear()
            assert 'id="me"' in await self.browser.get("/leaderboards", _REFRESH)
            self.refreshes += 1
            await asyncio.sleep(1)


async def _play(site, actions, path, **fields):
    """A new player's game, through the API."""
    token = (await post(site.port, "/players"))["token"]
    game_id = (await post(site.port, path, token, **fields))["id"]
    socket, ended = await connect(site.port, f"/ws/v1/games/{game_id}", token), asyncio.Event()
    socket.heard = lambda payload: b'"status":"playing"' in payload or ended.set()
    for seq, action in enumerate(actions, 1):
        socket.send(_resignation(seq) if action == log.Resign() else frame(seq, action))
    await ended.wait()
    hang_up([socket])


def _resignation(seq):
    return json.dumps({"type": "resign", "id": "resign", "seq": seq}).encode()


async def _load_ms(browser, path):
    began_at = time.perf_counter()
    page = await browser.get(path)
    return 1000 * (time.perf_counter() - began_at), page


async def _at_intervals(count, interval_s, work):
    began_at, outcomes = time.monotonic(), []
    for number in range(count):
        await asyncio.sleep(began_at + number * interval_s - time.monotonic())
        outcomes.append(await work())
    return outcomes


async def _until_summarized(site, browser):
    """The day's summary follows a win by up to half a minute, and changes the page once more."""
    date = json.loads(await browser.get("/api/v1/daily"))["date"]
    while True:
        await asyncio.sleep(3)
        day = json.loads(await browser.get(f"/api/v1/daily/{date}/leaderboard"))
        [summary] = json.loads(await browser.get(f"/api/v1/archive/{date[:7]}"))
        if summary["winners"] == day["total"]:
            break
    # Each viewer gets a turn.
    await asyncio.sleep(3)
    await until_idle(site)


async def _viewers(site, deal, sessions):
    visitor, watching = Browser(site), []

    def refreshes():
        return sum(viewer.refreshes for viewer in watching)

    async def with_viewers(count):
        """The server's CPU time, the number of refreshes, and the other page's median time."""
        new = sessions[len(watching) : count]
        watching.extend(await many(len(new), lambda at: Viewer(Browser(site, new[at])).open(), 4))
        await until_idle(site)
        before_s, before = cpu_s(site), refreshes()
        loads, _ = await asyncio.gather(
            _at_intervals(10 * _WINS, 0.1, lambda: _load_ms(visitor, "/daily")),
            _at_intervals(_WINS, 1, lambda: _play(site, script(deal, 0), "/daily/attempt")),
        )
        return cpu_s(site) - before_s, refreshes() - before, median(ms for ms, _ in loads)

    async def page_us(browser):
        await browser.get("/leaderboards")
        before_s = cpu_s(site)
        for _ in range(_LOADS):
            await browser.get("/leaderboards")
        return 1e6 * (cpu_s(site) - before_s) / _LOADS

    # The first win starts the solver's process.
    await _play(site, script(deal, 0), "/daily/attempt")
    await _until_summarized(site, visitor)
    quiet_s, _, quiet_ms = await with_viewers(0)
    await _until_summarized(site, visitor)
    pages = {"visitor": await page_us(visitor), "player": await page_us(Browser(site, sessions[0]))}
    busy_s, refreshed, _ = await with_viewers(50)
    await _until_summarized(site, visitor)
    before = refreshes()
    await _play(site, [log.Resign()], "/games", deal=1)
    await _play(site, script(1, 0), "/games", deal=1)
    await asyncio.sleep(2)
    unrelated = refreshes() - before
    *_, crowded_ms = await with_viewers(1000)
    for viewer in watching:
        viewer.close()
    return pages | {
        "refresh": 1e6 * (busy_s - quiet_s) / refreshed,
        "unrelated": unrelated,
        "crowded_ms": crowded_ms,
        "slow_down": crowded_ms / quiet_ms,
    }


async def _during_tally(site):
    browser, began_at = Browser(site), time.monotonic()

    async def ranked_ms(deal):
        await browser.get(f"/deals/{deal}")
        table = await Table.start(browser, f"/deals/{deal}")
        await table.ghosts
        *moves, last = script(deal, 0)
        await table.play(moves)
        won_at = time.monotonic()
        await table.play([last])
        await table.see_result()
        waited_ms = 1000 * (time.monotonic() - won_at)
        browser.close()
        await asyncio.sleep(1)
        return waited_ms

    waits = []
    while "of 100,000" not in await browser.get("/leaderboards/season"):
        waits.append(await ranked_ms(1 + len(waits) % 5))
    return {
        "tally_s": time.monotonic() - began_at,
        "median_wait_ms": median(waits),
        "longest_wait_ms": max(waits),
    }


async def _find_me(site, middle, last):
    async def median_ms(path, sessions):
        loads = [await _load_ms(Browser(site, key), f"{path}find_me=1") for key in sessions]
        assert all('id="me"' in page and "<tfoot>" not in page for _, page in loads)
        return median(ms for ms, _ in loads)

    await until_idle(site)
    pages = {"time": "?", "score": "?by=score&", "season": "/season?"}
    return {
        f"{name}_{where}": await median_ms(f"/leaderboards{path}", sessions)
        for name, path in pages.items()
        for where, sessions in [("middle", middle), ("last", last)]
    }


async def _result_ms(site, sessions):
    browsers = [Browser(site, session) for session in sessions]
    spent_s = dict.fromkeys(browsers, 0)
    for browser in browsers * _RESULTS:
        await browser.get("/solo")
        table = await Table.start(browser, "/solo")
        await table.ghosts
        before_s = cpu_s(site)
        table.socket.send(_resignation(1))
        await asyncio.sleep(0.05)
        await table.see_result()
        spent_s[browser] += cpu_s(site) - before_s
        browser.close()
    return [1000 * seconds / _RESULTS for seconds in spent_s.values()]


SCENES = {
    "leaderboard-viewers": Scene(
        viewers,
        [
            Row(
                "50 on a leaderboard's page, one win per second: server CPU per refresh",
                "40 E",
                "{refresh_e:.0f} E",
                {"refresh_e": 40},
            ),
            Row(
                "the whole page, for a visitor and for a player",
                "40 E",
                "{visitor_e:.0f} and {player_e:.0f} E",
                {"visitor_e": 40, "player_e": 40},
            ),
            Row("refreshes after two unrelated results", "0", "{unrelated:.0f}", {"unrelated": 0}),
            Row(
                "another page, with 1,000 on that leaderboard's",
                "2× its quiet time",
                "{crowded_ms:.0f} ms: {slow_down:.1f}×",
                {"slow_down": 2},
            ),
        ],
    ),
    "crowded-day": Scene(
        crowded_day,
        [
            Row("the month's tally for 100,000", "", "{tally_s:.0f} s"),
            Row(
                "from a win to its rank meanwhile: the median and the longest",
                "2 s",
                "{median_wait_ms:.0f} and {longest_wait_ms:.0f} ms",
                {"longest_wait_ms": 2000},
            ),
            *(
                Row(
                    f'"find me" among 100,000 {page}, in the middle and at the end',
                    f"{limit} ms",
                    f"{{{name}_middle:.0f}} and {{{name}_last:.0f}} ms",
                    {f"{name}_middle": limit, f"{name}_last": limit},
                )
                # A third of what PostgreSQL took when each page walked its index three times.
                for name, page, limit in [
                    ("time", "by time", 50),
                    ("score", "by score", 40),
                    ("season", "in the month", 35),
                ]
            ),
        ],
    ),
    "new-result": Scene(
        new_result,
        [
            Row(
                "a new result of a player with 5,000 games, against one with 50",
                "1.5×",
                "{ratio:.2f}× ({many:.0f} and {few:.0f} ms)",
                {"ratio": 1.5},
            )
        ],
    ),
}
