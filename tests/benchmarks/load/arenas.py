"""The scene of a crowded arena."""

import asyncio
import json
import time
from datetime import UTC, datetime, timedelta

from games import rules, solver
from games.log.fields import board_field
from tests.benchmarks.load.clients import connect, hang_up, many, post
from tests.benchmarks.load.playing import cpu_s, frame, until_idle
from tests.benchmarks.load.scene import Row, Scene, run

_FEW, _MANY = 50, 500
_VIEWERS = 500
_WINS, _WINS_PER_SECOND = 50, 10
_GIVE_UP_S = 20
_RESIGN = json.dumps({"type": "resign", "id": "r", "seq": 1}).encode()


def arena(bench):
    """An arena of 50 entrants and then one of 500, on one process, each with 500 viewers.

    Every entrant has a result already, and is one of the viewers. The other viewers are visitors.
    Then 50 entrants, spread among the viewers, win at 10 per second, which is about three times
    the rate of 500 people. The delay runs from sending a winning move until its player's standings
    show it. The cost is all of the server's CPU time from the first winning move until it is idle:
    verifying, ranking, checking for cheating, and sending the standings to everyone.
    """
    with bench.new_site() as site:
        few_ms, *_ = run(_arena(site, _FEW))
        many_ms, delay_s, errors = run(_arena(site, _MANY))
    return {
        "errors": errors,
        "delay_s": delay_s,
        "few_ms": few_ms,
        "many_ms": many_ms,
        "ratio": many_ms / few_ms,
    }


async def _arena(site, size):
    port = site.port
    tokens = [made["token"] for made in await many(size, lambda _: post(port, "/players"))]
    closes_at = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    made = await post(
        port, "/tournaments", tokens[0], name="Arena", format="arena", closes_at=closes_at
    )
    path = f"/tournaments/{made['id']}"

    async def start_next(number):
        game = await post(port, f"{path}/next", tokens[number])
        return game, await connect(port, f"/ws/v1/games/{game['id']}", tokens[number])

    async def lose(number):
        _, socket = await start_next(number)
        await _send_and_wait(socket, [_RESIGN])
        hang_up([socket])

    await many(size, lose, at_once=4)
    winners = range(0, size, size // _WINS)
    games = await many(_WINS, lambda index: start_next(winners[index]), at_once=4)
    line = solver.solve(board_field(games[0][0], "board", rules.FREECELL)).line
    *moves, winning_move = (frame(seq, move) for seq, move in enumerate(line.moves, 1))
    await many(_WINS, lambda index: _send_and_wait(games[index][1], moves), at_once=4)

    viewers = await many(
        _VIEWERS, lambda number: connect(port, f"/ws/v1{path}", number < size and tokens[number])
    )
    await until_idle(site)

    async def win(index):
        await asyncio.sleep(index / _WINS_PER_SECOND)
        shown = asyncio.Event()
        viewers[winners[index]].heard = lambda payload: _own_wins(payload) and shown.set()
        sent_at = time.monotonic()
        games[index][1].send(winning_move)
        await asyncio.wait_for(shown.wait(), _GIVE_UP_S)
        return time.monotonic() - sent_at

    before = cpu_s(site)
    outcomes = await asyncio.gather(*map(win, range(_WINS)), return_exceptions=True)
    await until_idle(site)
    result_ms = 1000 * (cpu_s(site) - before) / _WINS
    hang_up([*viewers, *(socket for _, socket in games)])
    delays = [outcome for outcome in outcomes if isinstance(outcome, float)]
    return result_ms, max(delays, default=_GIVE_UP_S), _WINS - len(delays)


async def _send_and_wait(socket, commands):
    """For a game's first commands."""
    stored = asyncio.Event()
    socket.heard = lambda text: json.loads(text)["game"]["seq"] == len(commands) and stored.set()
    for command in commands:
        socket.send(command)
    await stored.wait()
    socket.heard = lambda _: None


def _own_wins(payload):
    """Only the frame's last field is decoded, to save the clients' CPU."""
    return json.loads(b"{" + payload[payload.rindex(b'"me":') :])["me"]["wins"]


SCENES = {
    "arena": Scene(
        arena,
        [
            Row(
                "an arena of 500 with 500 viewers: wins never shown; the longest delay",
                "0; 2 s",
                "{errors}; {delay_s:.1f} s",
                {"errors": 0, "delay_s": 2},
            ),
            Row(
                "server CPU per result with 500 entrants, against 50",
                "1.5×",
                "{many_ms:.0f} ms, {few_ms:.0f} ms: {ratio:.2f}×",
                {"ratio": 1.5},
            ),
        ],
    )
}
