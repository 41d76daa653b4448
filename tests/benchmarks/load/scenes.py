"""The loads other than a crowd of players. Each returns its figures."""

import asyncio
import json
import time

import psutil

from games import log, rules
from tests.benchmarks.load.clients import connect, hang_up, many, post
from tests.benchmarks.load.playing import cpu_s, crowd, frame, new_game, script

_DELIVERIES = 40_000
_IDLE_SOCKETS = 2000
_STARTERS, _STARTING_S = 1000, 10


def memory_kb(site):
    return psutil.Process(site.process.pid).memory_info().rss / 1000


async def until_idle(site):
    for _ in range(120):
        before = cpu_s(site)
        await asyncio.sleep(0.5)
        if cpu_s(site) - before < 0.1:
            return


async def delivery_us(site, audience):
    """Each move reaches everyone before the next is made, so that no two share a frame."""
    game_id, bot = await new_game(site, 1)
    spectators = await many(audience, lambda _: connect(site.port, f"/ws/v1/games/{game_id}"))
    heard = asyncio.Queue()
    for spectator in spectators:
        spectator.heard = heard.put_nowait
    await asyncio.sleep(2)
    await until_idle(site)
    moves, before = bot.frames[: _DELIVERIES // audience], cpu_s(site)
    for move in moves:
        bot.socket.send(move)
        for _ in spectators:
            await heard.get()
    spent_s = cpu_s(site) - before
    hang_up([bot.socket, *spectators])
    return 1e6 * spent_s / (len(moves) * audience)


async def idle_socket_kb(site):
    """On a new process, which has no freed memory to use first."""
    path = f"/ws/v1/games/{(await new_game(site, 1))[0]}"
    sockets = await many(200, lambda _: connect(site.port, path))
    await asyncio.sleep(2)
    before = memory_kb(site)
    sockets += await many(_IDLE_SOCKETS, lambda _: connect(site.port, path))
    await asyncio.sleep(2)
    grown = memory_kb(site) - before
    hang_up(sockets)
    return grown / _IDLE_SOCKETS


async def memory_after_crowds(site, rounds):
    """After each 50,000 moves."""
    sizes = []
    for _ in range(rounds):
        await crowd(site, seconds=120)
        await until_idle(site)
        sizes.append(memory_kb(site))
    return sizes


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


async def whole_game_ms(site, games=200):
    """The CPU of all but the moves: a guest, a start, a socket, the result and the leaderboards."""

    async def one(_):
        token = (await post(site.port, "/players"))["token"]
        game = await post(site.port, "/daily/attempt", token)
        socket = await connect(site.port, f"/ws/v1/games/{game['id']}", token)
        socket.heard = (answers := asyncio.Queue()).put_nowait
        socket.send(b'{"type":"resign","id":"c1","seq":1}')
        await answers.get()
        hang_up([socket])

    await until_idle(site)
    before = cpu_s(site)
    await many(games, one, at_once=4)
    await until_idle(site)
    return 1000 * (cpu_s(site) - before) / games


def verifying_s(length):
    """The CPU time of one log, read from its text."""
    texts = []
    for deal in range(1, 21):
        states = [log.start("game", deal)]
        for action in script(deal, length):
            states.append(log.decide(states[-1], action, states[-1].at_ms + 500, "c1"))
        texts.append(json.dumps(log.export(states[-1], [state.event for state in states])))
    began_at, repeats = time.process_time(), 800 // length
    for text in texts * repeats:
        assert log.verify(log.read_log(text)).status is log.Status.WON
    return (time.process_time() - began_at) / (len(texts) * repeats)
