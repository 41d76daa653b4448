"""Scenes of a crowded race. Their clients make the requests of the site's own pages."""

import asyncio
import json
import time
from statistics import median

from games import log, rules
from games.log.fields import board_field
from tests.benchmarks.load.browser import Browser
from tests.benchmarks.load.clients import many
from tests.benchmarks.load.dailies import unflagged_win
from tests.benchmarks.load.playing import cpu_s, frame, until_idle
from tests.benchmarks.load.scene import Row, Scene, run

FULL_ROOM, CLUB_NIGHT = 200, 40
_FIRST_WIN_S, _LAST_WIN_S = 15, 35
# As in `rivals.js`, `leader-tables.js` and `podium.js`.
_RETURN_S, _LEADERS_TABLES, _PLOTTED = 4, 4, 12


def start(bench):
    """Everyone in a room gets their cards and moves at once.

    The time stamped on that move is what the racer is charged. The CPU time runs from the press
    of "Start" to the last answer. "Our page" is a `Page`, and a "plain client" a `PlainClient`.
    """
    with bench.new_site() as site:
        figures = run(_starts(site))
        e_us = bench.e_us()
    return figures | {f"{kind}_e": figures[f"{kind}_us"] / e_us for kind in ("page", "plain")}


def finish(bench):
    """200 pages race, and win evenly spread between 15 and 35 s after the start.

    Each winner sees the result panel, and 4 s later loads the room, with the leaders' tables and
    finally the plot. The bytes are those that two spectators get from the countdown to the places,
    one with `changes` and one without. The wait runs from when the last winning move is sent until
    a spectator has final places.

    The winners keep the process almost fully busy, and the last read of the race shares it with
    them.
    """
    with bench.new_site() as site:
        return run(_whole_race(site))


class Page:
    """It keeps the room's socket, and opens its game's during the countdown."""

    def __init__(self, browser, room):
        self.browser, self.room = browser, room
        self._dealt = asyncio.get_running_loop().create_future()
        self._answers = asyncio.Queue()

    async def enter(self):
        self._room_socket = await self.browser.open_socket(f"races/{self.room}?changes")
        self._room_socket.heard = self._hear

    def _hear(self, payload):
        if payload.startswith(b'{"type":"dealt"') and not self._dealt.done():
            self._dealt.set_result(json.loads(payload)["state"]["game"])

    async def _open_game(self):
        return await self.browser.open_socket(f"races/{self.room}/game")

    async def make_first_move(self):
        """Returns its time on the game's clock."""
        self._socket = await self._open_game()
        self._socket.heard = self._answers.put_nowait
        self.game = await self._dealt
        self._socket.send(frame(1, rules.Move(self.game["board"]["columns"][0][-1], "a")))
        return json.loads(await self._answers.get())["events"][0]["at_ms"]

    async def win(self, actions, seconds):
        """Returns when it sent the last move."""
        began_at = time.monotonic()
        for count, action in enumerate(actions, 1):
            await asyncio.sleep(began_at + seconds * count / len(actions) - time.monotonic())
            self._socket.send(frame(count + 1, action))
        sent_at = time.monotonic()
        while b'"status":"won"' not in await self._answers.get():
            pass
        return sent_at

    async def return_to_room(self, finished):
        returning = asyncio.create_task(asyncio.sleep(_RETURN_S))
        self._socket.send(b'{"type":"sync"}')
        panel = await self.browser.get(f"/games/{self.game['id']}/result")
        await self.browser.open_socket("rulings" if "data-rulings" in panel else "boards")
        await returning
        self.browser.close()
        await self.browser.get(f"/races/{self.room}")
        socket = await self.browser.open_socket(f"races/{self.room}?changes")
        race = json.loads(socket.greeted.result())["race"]
        games = [racer["game"]["id"] for racer in race["racers"]]
        for game in games[-_LEADERS_TABLES:] if race["phase"] == "running" else []:
            await self.browser.open_socket(f"games/{game}")
        await finished.wait()
        plotted = ",".join({*games[:_PLOTTED], self.game["id"]})
        await self.browser.get(f"/api/v1/races/{self.room}/paces?games={plotted}")


class PlainClient(Page):
    """It takes whole frames. With its cards it opens its game's socket, and the room's again."""

    async def enter(self):
        self._room_socket = await self.browser.open_socket(f"races/{self.room}")
        self._room_socket.heard = self._hear

    async def _open_game(self):
        game = await self._dealt
        self._room_socket.transport.close()
        opening = map(self.browser.open_socket, [f"games/{game['id']}", f"races/{self.room}"])
        return (await asyncio.gather(*opening))[0]


async def _guests(site):
    return await many(FULL_ROOM, lambda _: Browser(site).become_a_guest(), at_once=4)


async def _fill_room(site, browsers, kind):
    room = (await browsers[0].post("/races"))["race"]
    for browser in browsers[1:]:
        await browser.post(f"/races/{room}/action", action="join")
    racers = [kind(browser, room) for browser in browsers]
    await many(len(racers), lambda at: racers[at].enter())
    await until_idle(site)
    return racers


async def _start(racers):
    await racers[0].browser.post(f"/races/{racers[0].room}/action", action="start")
    return await asyncio.gather(*(racer.make_first_move() for racer in racers))


async def _starts(site):
    browsers, figures = await _guests(site), {}
    for name, kind in [("page", Page), ("plain", PlainClient)]:
        for size in (CLUB_NIGHT, FULL_ROOM):
            racers = await _fill_room(site, browsers[:size], kind)
            before = cpu_s(site)
            charged = await _start(racers)
            figures[f"{name}_us"] = 1e6 * (cpu_s(site) - before) / size
            figures[f"{name}_{size}_median"] = median(charged)
            figures[f"{name}_{size}_most"] = max(charged)
            for racer in racers:
                racer.browser.close()
    return figures


async def _whole_race(site):
    racers = await _fill_room(site, await _guests(site), Page)
    sizes, finished, room = {"": 0, "?changes": 0}, asyncio.Event(), racers[0].room
    for query in sizes:

        def count(payload, query=query):
            sizes[query] += 0 if finished.is_set() else len(payload)
            if not query and b'"phase":"finished"' in payload:
                race = json.loads(payload)["race"]
                if all(racer["place"] for racer in race["racers"]) and not race["provisional"]:
                    finished.set()

        (await Browser(site).open_socket(f"races/{room}{query}")).heard = count
    await _start(racers)
    board = board_field(racers[0].game, "board", rules.FREECELL)
    actions = [log.Undo(), *unflagged_win(board)]
    wins_sent_at = []

    async def race(place, racer):
        seconds = _FIRST_WIN_S + (_LAST_WIN_S - _FIRST_WIN_S) * place / (len(racers) - 1)
        wins_sent_at.append(await racer.win(actions, seconds))
        await racer.return_to_room(finished)

    async def places_at():
        await finished.wait()
        return time.monotonic()

    before = cpu_s(site)
    final_at, *_ = await asyncio.gather(places_at(), *map(race, range(len(racers)), racers))
    for racer in racers:
        racer.browser.close()
    return {
        "whole_kb": sizes[""] / 1000,
        "changes_kb": sizes["?changes"] / 1000,
        "of_whole": sizes["?changes"] / sizes[""],
        "places_s": final_at - max(wins_sent_at),
        "cpu_s": cpu_s(site) - before,
    }


SCENES = {
    "race-start": Scene(
        start,
        [
            Row(
                "server CPU per racer as 200 start: our page; a plain client",
                "100 E",
                "{page_e:.0f}; {plain_e:.0f} E",
                {"page_e": 100, "plain_e": 100},
            ),
            Row(
                "the most that one of 40 racers is charged: our page; a plain client",
                "250 ms",
                "{page_40_most:.0f}; {plain_40_most:.0f} ms",
                {"page_40_most": 250, "plain_40_most": 250},
            ),
            Row(
                "the median among 200",
                "",
                "{page_200_median:.0f}; {plain_200_median:.0f} ms",
            ),
        ],
    ),
    "race-finish": Scene(
        finish,
        [
            Row(
                "bytes of a race of 200 on our page's socket, against whole frames",
                "a tenth",
                "{changes_kb:,.0f} of {whole_kb:,.0f} KB: {of_whole:.2f}",
                {"of_whole": 0.1},
            ),
            Row("final places after its last win", "2 s", "{places_s:.1f} s", {"places_s": 2}),
        ],
    ),
}
