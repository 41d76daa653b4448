"""Bots that play real games, and what it costs the server."""

import asyncio
import json
import secrets
import time
from dataclasses import dataclass, field
from functools import cache, partial

import psutil

from games import log, rules, solver
from tests.benchmarks.load.clients import connect, hang_up, many, post

PLAYERS = 200
EVENTS_A_GAME = 250
_DEALS = 20


@cache
def script(deal, length=EVENTS_A_GAME):
    """A win of about so many events: the solver's line, with its moves tried and undone first."""
    moves = solver.solve(rules.deal(deal)).line.moves
    detours = max(0, length - len(moves)) // 2
    actions = []
    for at, move in enumerate(moves[:-1]):
        tries = detours * (at + 1) // (len(moves) - 1) - detours * at // (len(moves) - 1)
        actions += [move, log.Undo()] * tries + [move]
    return [*actions, moves[-1]]


def frame(seq, action):
    facts = (
        {"type": "undo"}
        if action == log.Undo()
        else {"type": "move", "card": action.card, "to": action.to}
    )
    return json.dumps({**facts, "id": f"c{seq}", "seq": seq}).encode()


def cpu_s(site):
    return sum(psutil.Process(site.process.pid).cpu_times()[:2])


def solvers_cpu_s(site):
    workers = psutil.Process(site.process.pid).children()
    return sum(sum(worker.cpu_times()[:2]) for worker in workers)


def memory_kb(site):
    return psutil.Process(site.process.pid).memory_info().rss / 1000


async def until_idle(site):
    for _ in range(120):
        before = cpu_s(site)
        await asyncio.sleep(0.5)
        if cpu_s(site) - before < 0.1:
            return


@dataclass
class Run:
    seconds: float = 0
    cpu_s: float = 0
    waits: list = field(default_factory=list)

    @property
    def rate(self):
        return len(self.waits) / self.seconds

    @property
    def cpu_us(self):
        return 1e6 * self.cpu_s / len(self.waits)


class Bot:
    """It sends each command when the last is answered or, with a `period_s`, by the clock."""

    def __init__(self, socket, frames):
        self.socket, self.frames = socket, frames
        self.sent_at, self.answered = [], 0

    def play(self, run, until, begin_at=0.0, period_s=None):
        loop = asyncio.get_running_loop()
        done, last = loop.create_future(), len(self.frames)

        def send(due_at):
            self.socket.send(self.frames[len(self.sent_at)])
            self.sent_at.append(due_at)

        def heard(payload):
            if payload.startswith(b'{"type":"refused"'):
                done.set_exception(AssertionError(payload))
                return
            now = time.monotonic()
            for _ in range(payload.count(b'"at_ms"') or 1):
                run.waits.append(now - self.sent_at[self.answered])
                self.answered += 1
            if self.answered == last or (now > until and not period_s):
                done.set_result(None)
            elif not period_s:
                send(now)

        self.socket.heard = heard
        if period_s:
            last = min(last, int((until - begin_at) / period_s))
            for due_at in (begin_at + period_s * count for count in range(last)):
                loop.call_at(due_at, send, due_at)
        else:
            send(time.monotonic())
        return done


async def play(site, bots, seconds, rate=None):
    run, began_at, cpu_before = Run(), time.monotonic(), cpu_s(site)
    period_s = rate and len(bots) / rate
    starts = (began_at + 0.2 + at / (rate or 1) for at in range(len(bots)))
    await asyncio.gather(
        *(bot.play(run, began_at + seconds, next(starts), period_s) for bot in bots)
    )
    run.seconds, run.cpu_s = time.monotonic() - began_at, cpu_s(site) - cpu_before
    return run


async def new_game(site, deal, length=EVENTS_A_GAME):
    token = (await post(site.port, "/players"))["token"]
    game_id = (await post(site.port, "/games", token, deal=deal))["id"]
    return game_id, await _bot(site, game_id, token, deal, length)


async def crowd(site, seconds=20, rate=None, *, textbook=False):
    """200 players, each with a spectator, until their games are won or the time is up."""

    async def table(number):
        deal = 1 + number % _DEALS
        if textbook:
            game_id = secrets.token_hex(8)
            bot = await _bot(site, game_id, None, deal, EVENTS_A_GAME)
        else:
            game_id, bot = await new_game(site, deal)
        return bot, await connect(site.port, f"/ws/v1/games/{game_id}")

    bots, spectators = zip(*await many(PLAYERS, table), strict=True)
    last_heard = {}
    for spectator in spectators:
        spectator.heard = partial(last_heard.__setitem__, spectator)
    run = await play(site, bots, seconds, rate)
    await asyncio.sleep(0.5)
    for bot, spectator in zip(bots, spectators, strict=True):
        assert f'"c{bot.answered}"'.encode() in last_heard[spectator], "a spectator is behind"
    hang_up([*spectators, *(bot.socket for bot in bots)])
    return run


async def echoes(site, seconds=3):
    sockets = await many(PLAYERS, lambda _: connect(site.port, "/echo"))
    frames = [frame(1, script(1)[0])] * 10**5
    run = await play(site, [Bot(socket, frames) for socket in sockets], seconds)
    hang_up(sockets)
    return run


async def _bot(site, game_id, token, deal, length):
    frames = [frame(seq, action) for seq, action in enumerate(script(deal, length), 1)]
    return Bot(await connect(site.port, f"/ws/v1/games/{game_id}", token), frames)
