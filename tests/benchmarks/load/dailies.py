"""Scenes of one game's path: starting the daily, winning it, and looking at an ended game.

Their clients make the requests of the site's own pages, with cookies.
"""

import asyncio
import json
import re
import time
from random import Random

from games import rules
from games.log.fields import board_field
from tests.benchmarks.fair_play.lines import honest_line
from tests.benchmarks.load.browser import Browser
from tests.benchmarks.load.clients import many
from tests.benchmarks.load.playing import cpu_s, frame, script, solvers_cpu_s
from tests.benchmarks.load.scene import Row, Scene, run

_STARTERS, _STARTING_S = 1000, 10
_AT_FULL_SPEED = 200
_WINNERS = 60
# Both are 1.25 times the cost with prepared queries, which needed Django's private API.
_START_TARGET_E = {"PostgreSQL": 116, "SQLite": 109}
_WON_TARGET_E = {"PostgreSQL": 759, "SQLite": 525}
_LONG_GAME_EVENTS, _READS = 5000, 20


def rush(bench):
    """Players who have the start page open press its button.

    Each then opens the game's socket, gets the ghosts and moves at once. The time stamped on that
    move is the counted wait. The rate is that of 200 who press at the same moment.

    Starts that the process cannot take yet queue before their clocks start.
    """
    with bench.new_site() as site:
        *_, full_speed_s, start_ms = run(_rush(site, _AT_FULL_SPEED, 0))
        start_e = 1000 * start_ms / bench.e_us()
        errors, wait_ms, seconds, _ = run(_rush(site, _STARTERS, _STARTING_S))
    return {
        "errors": errors,
        "wait_ms": wait_ms,
        "rush_s": seconds,
        "rate": _AT_FULL_SPEED / full_speed_s,
        "start_ms": start_ms,
        "start_e": start_e,
        "of_target": start_e / _START_TARGET_E[bench.database],
    }


def won_daily(bench):
    """The CPU time of the server and its solver processes for a returning player's won daily.

    It covers the start page, the start, the socket, the ghosts, the winning move, the result, the
    leaderboards, the cheat check, and the result panel with its socket. Only the other moves are
    left out. The players take turns, so that no two share a transaction.

    The cost is spread out: Twisted and Daphne take about a third, and the rest is templates,
    sessions and psycopg.
    """
    with bench.new_site() as site:
        game_ms, panels = run(_won_daily(site))
        game_e = 1000 * game_ms / bench.e_us()
    return {
        "game_ms": game_ms,
        "game_e": game_e,
        "of_target": game_e / _WON_TARGET_E[bench.database],
        "panels": panels,
    }


def long_game(bench):
    """A won game of 5,000 events, just after its result is recorded, and so seldom packed yet.

    Its page is read by a visitor. As a ghost it is fetched by a player of the same deal.
    """
    with bench.new_site() as site:
        page_us, panel_us, ghost_us = run(_long_game(site))
        e_us = bench.e_us()
    return {"page_e": page_us / e_us, "panel_e": panel_us / e_us, "ghost_e": ghost_us / e_us}


class Table:
    """A browser at its own game."""

    def __init__(self, browser, state, socket):
        self.browser, self.socket = browser, socket
        self.id = state["game"]["id"]
        self.board = board_field(state["game"], "board", rules.FREECELL)
        self.seq = 0
        self._frames = asyncio.Queue()
        socket.heard = self._frames.put_nowait

    @classmethod
    async def start(cls, browser, path="/daily/attempt"):
        started = await browser.post(path)
        game_id = started["state"]["game"]["id"]

        async def fetch_ghosts():
            if "ghosts" in started:
                return started["ghosts"]
            return json.loads(await browser.get(f"/api/v1/games/{game_id}/ghosts"))

        ghosts = asyncio.create_task(fetch_ghosts())
        table = cls(browser, started["state"], await browser.open_socket(f"games/{game_id}"))
        table.ghosts = ghosts
        return table

    async def play(self, actions):
        """Returns the last event."""
        for action in actions:
            self.seq += 1
            self.socket.send(frame(self.seq, action))
        while (event := json.loads(await self._frames.get())["events"][-1])["seq"] < self.seq:
            pass
        return event

    async def see_result(self):
        """As `result-panel.js` does. Returns how many times the panel was fetched."""
        panel, fetches = await self.browser.get(f"/games/{self.id}/result"), 1
        await self.browser.open_socket("rulings" if "data-rulings" in panel else "boards")
        # A panel that does not say how many rulings it has seen is fetched again in any case.
        while ("data-rulings" not in panel and fetches == 1) or "<strong>Rank" not in panel:
            await asyncio.sleep(fetches > 1)
            panel, fetches = await self.browser.get(f"/games/{self.id}/result"), fetches + 1
        return fetches


async def _at_start_page(site, count):
    async def one(_):
        browser = await Browser(site).become_a_guest()
        await browser.get("/daily/attempt")
        return browser

    browsers = await many(count, one, at_once=4)
    # The solver must be done with the day's par.
    for _ in range(60):
        if "Par " in await browsers[0].get("/daily/attempt"):
            break
        await asyncio.sleep(1)
    return browsers


async def _rush(site, players, within_s):
    async def start(place, browser):
        await asyncio.sleep(place * within_s / players)
        table = await Table.start(browser)
        event = await table.play([rules.Move(table.board.columns[0][-1], "a")])
        await table.ghosts
        return event["at_ms"]

    browsers = await _at_start_page(site, players)
    began_at, cpu_before_s = time.monotonic(), cpu_s(site)
    outcomes = await asyncio.gather(*map(start, range(players), browsers), return_exceptions=True)
    seconds, spent_s = time.monotonic() - began_at, cpu_s(site) - cpu_before_s
    for browser in browsers:
        browser.close()
    waits = [outcome for outcome in outcomes if isinstance(outcome, int)]
    return len(outcomes) - len(waits), max(waits, default=0), seconds, 1000 * spent_s / players


async def _won_daily(site):
    first, *browsers = await _at_start_page(site, 1 + _WINNERS)
    # The first winner starts the solver's process, and is the others' ghost.
    table = await Table.start(first)
    await table.play(unflagged_win(board := table.board))
    await table.see_result()
    await _until_checked(site)

    spent_s, panels = 0, 0
    for seed, browser in enumerate(browsers, 1):
        *moves, last = unflagged_win(board, seed)
        browser.close()
        before = _cpu_with_solvers_s(site)
        await browser.get("/daily/attempt")
        table = await Table.start(browser)
        await table.ghosts
        spent_s += _cpu_with_solvers_s(site) - before
        await table.play(moves)
        before = _cpu_with_solvers_s(site)
        await table.play([last])
        panels += await table.see_result()
        browser.close()
        # For work that the panel does not wait for.
        await asyncio.sleep(0.05)
        spent_s += _cpu_with_solvers_s(site) - before
    before = _cpu_with_solvers_s(site)
    await _until_checked(site)
    spent_s += _cpu_with_solvers_s(site) - before
    return 1000 * spent_s / _WINNERS, panels / _WINNERS


def unflagged_win(board, seed=0):
    """A win of a person's own. A copy would cost a flag and a case too."""
    return honest_line(board, skill=0.3, chance=Random(seed))


def _cpu_with_solvers_s(site):
    return cpu_s(site) + solvers_cpu_s(site)


async def _until_checked(site):
    """Cheat checks can be put off for two seconds."""
    await asyncio.sleep(2.5)
    while True:
        before = _cpu_with_solvers_s(site)
        await asyncio.sleep(0.5)
        if _cpu_with_solvers_s(site) - before < 0.05:
            return


async def _long_game(site):
    async def practice(browser):
        await browser.get("/deals/2")
        return await Table.start(browser, "/deals/2")

    winner, rival, visitor = Browser(site), Browser(site), Browser(site)
    won = await practice(winner)
    await won.play(script(2, _LONG_GAME_EVENTS))
    await won.see_result()
    racing = await practice(rival)
    assert [ghost["game"] for ghost in await racing.ghosts] == [won.id]
    assert len(re.findall("at_ms", await visitor.get(f"/games/{won.id}"))) > _LONG_GAME_EVENTS - 2

    async def cost_us(browser, path):
        before = cpu_s(site)
        for _ in range(_READS):
            await browser.get(path)
        return 1e6 * (cpu_s(site) - before) / _READS

    return (
        await cost_us(visitor, f"/games/{won.id}"),
        await cost_us(visitor, f"/games/{won.id}/result"),
        await cost_us(rival, f"/api/v1/games/{racing.id}/ghosts"),
    )


SCENES = {
    "daily-rush": Scene(
        rush,
        [
            Row(
                "starts of the daily per second; server CPU for each",
                "{PostgreSQL}; {SQLite} E".format(**_START_TARGET_E),
                "{rate:.0f}; {start_ms:.1f} ms, {start_e:.0f} E",
                {"of_target": 1},
            ),
            Row(
                "1,000 starting the daily within 10 s: errors; the longest counted wait",
                "0; 250 ms",
                "{errors}; {wait_ms:.0f} ms; all in after {rush_s:.0f} s",
                {"errors": 0, "wait_ms": 250},
            ),
        ],
    ),
    "won-daily": Scene(
        won_daily,
        [
            Row(
                "server CPU per won daily, besides its moves",
                "{PostgreSQL}; {SQLite} E".format(**_WON_TARGET_E),
                "{game_ms:.0f} ms, {game_e:.0f} E",
                {"of_target": 1},
            ),
            Row("fetches of its result panel", "1", "{panels:.2f}", {"panels": 1}),
        ],
    ),
    "long-game": Scene(
        long_game,
        [
            Row(
                "an ended game of 5,000 events: its page; its result panel; as a ghost",
                "200 E each",
                "{page_e:.0f}; {panel_e:.0f}; {ghost_e:.0f} E",
                {"page_e": 200, "panel_e": 200, "ghost_e": 200},
            )
        ],
    ),
}
