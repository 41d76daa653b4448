"""Scenes of the move path: playing, spectating, idle sockets and verifying."""

import asyncio
import json
import time
from statistics import quantiles

from games import log
from tests.benchmarks.load.clients import connect, hang_up, many
from tests.benchmarks.load.playing import cpu_s, crowd, memory_kb, new_game, script, until_idle
from tests.benchmarks.load.scene import Row, Scene, run
from tests.benchmarks.sites import fill

_SPEED_UPS = {"PostgreSQL": 15, "SQLite": 10}
_CROWD_S = 6
_DELIVERIES = 40_000
_IDLE_SOCKETS = 2000


def moves(bench):
    """200 bots play the solver's lines for 6 s, each move once the last is acknowledged.

    Moves are tried and undone, to make 250 events per game. Each game has a spectator, who must get
    its last event. The ratio depends on the machine, because the rate of `baselines.Textbook`
    varies more than twofold between machines.
    """
    with bench.new_site() as site:
        textbook = run(crowd(bench.baselines, 5, textbook=True))
        e_us, ours = bench.e_us(), run(crowd(site, _CROWD_S))
    return {
        "e_us": e_us,
        "textbook": textbook.rate,
        "rate": ours.rate,
        "speed_up": ours.rate / textbook.rate,
        "of_target": ours.rate / textbook.rate / _SPEED_UPS[bench.database],
        "move_us": ours.cpu_us,
        "move_e": ours.cpu_us / e_us,
    }


def acknowledgements(bench):
    """The same bots move by the clock, 1,000 times per second. A wait runs from when it was due."""
    with bench.new_site() as site:
        paced = run(crowd(site, _CROWD_S, rate=1000))
    return {"p99_ms": 1000 * quantiles(paced.waits, n=100)[98]}


def full_database(bench):
    """Moves per second on a new database, divided by those among a million made-up events."""
    fill(full := bench.new_site(), "events")
    with bench.new_site() as new, full:
        rates = [run(crowd(site, _CROWD_S)).rate for site in (new, full)]
    return {"when_full": rates[0] / rates[1]}


def spectators(bench):
    """The server's CPU time per frame, over 40,000 frames to 1,000 and then 5,000 spectators."""
    with bench.new_site() as site:
        e_us = bench.e_us()
        small, large = (run(delivery_us(site, audience)) for audience in (1000, 5000))
    return {"delivery_us": small, "delivery_e": small / e_us, "at_5000": large / small}


def memory(bench):
    """The resident memory that 2,000 idle spectators add, and its growth over 100,000 moves.

    Growth compares the memory after 200,000 moves with that after 100,000.
    """
    with bench.new_site() as site:
        socket_kb = run(idle_socket_kb(site))
    with bench.new_site() as site:
        *_, warm, _, last = run(memory_after_crowds(site, 4))
    return {"socket_kb": socket_kb, "growth": last / warm - 1, "mb": last / 1000}


def verifying(_bench):
    """CPU time from a log's text to its verdict, for wins of 80 and 800 events."""
    short_s, long_s = verifying_s(80), verifying_s(800)
    return {"verified": 1 / short_s, "when_long": long_s / short_s}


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


def verifying_s(length):
    """The CPU time of one log, read from its text."""
    texts = []
    for deal in range(1, 21):
        states = [log.start("game", deal)]
        for action in script(deal, length):
            states.append(log.decide(states[-1], action, states[-1].at_ms + 500, "c1"))
        texts.append(json.dumps(log.export(states[-1], [state.event for state in states])))
    began_at, repeats = time.process_time(), 8000 // length
    for text in texts * repeats:
        assert log.verify(log.read_log(text)).status is log.Status.WON
    return (time.process_time() - began_at) / (len(texts) * repeats)


SCENES = {
    "moves": Scene(
        moves,
        [
            Row("E: server CPU of a raw echo", "", "{e_us:.0f} µs"),
            Row("the textbook consumer's moves per second", "", "{textbook:.0f}"),
            Row(
                "moves per second, 200 players with a spectator each",
                "15× and 10× the textbook's",
                "{rate:,.0f}: {speed_up:.1f}×",
                at_least={"of_target": 1},
            ),
            Row(
                "server CPU per move at that load",
                "4 E",
                "{move_us:.0f} µs: {move_e:.1f} E",
                {"move_e": 4},
            ),
        ],
    ),
    "acknowledgements": Scene(
        acknowledgements,
        [
            Row(
                "acknowledgement at 1,000 moves per second, p99",
                "40 ms",
                "{p99_ms:.0f} ms",
                {"p99_ms": 40},
            )
        ],
    ),
    "full-database": Scene(
        full_database,
        [
            Row(
                "a move's cost with 1,000,000 events stored",
                "1.2×",
                "{when_full:.2f}×",
                {"when_full": 1.2},
            )
        ],
    ),
    "spectators": Scene(
        spectators,
        [
            Row(
                "server CPU per delivery, 1,000 spectators",
                "0.6 E",
                "{delivery_us:.0f} µs: {delivery_e:.2f} E",
                {"delivery_e": 0.6},
            ),
            Row("the same with 5,000", "1.25× that", "{at_5000:.2f}×", {"at_5000": 1.25}),
        ],
    ),
    "memory": Scene(
        memory,
        [
            Row("memory per idle socket", "40 KB", "{socket_kb:.0f} KB", {"socket_kb": 40}),
            Row(
                "growth in memory over 100,000 moves",
                "none (under 2%)",
                "{growth:+.1%} of {mb:.0f} MB",
                {"growth": 0.02},
            ),
        ],
    ),
    "verifying": Scene(
        verifying,
        [
            Row(
                "logs of 80 events verified per second",
                "2,900",
                "{verified:.0f}",
                at_least={"verified": 2900},
            ),
            Row("a game ten times as long", "12×", "{when_long:.1f}×", {"when_long": 12}),
        ],
    ),
}
