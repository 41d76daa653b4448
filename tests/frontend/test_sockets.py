"""Sockets served in this process, for cases that need a hand on the clock or the transport."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
from autobahn.exception import Disconnected
from channels.testing import WebsocketCommunicator

from config.server.application import Arena
from games.daily.attempts import start_attempt
from tests.support.cases import WIN
from tests.support.site import commands
from tests.support.stored import bearer, known_daily

FIRST, SECOND = commands(WIN[:2])


@pytest.fixture
def socket_at_23_59(committed_db, ann, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 23, 59, tzinfo=UTC), tick=False)
    known_daily()
    game, _ = start_attempt(ann, autoplay=True)
    headers = [(b"authorization", bearer(ann)["Authorization"].encode())]

    @asynccontextmanager
    async def opened(arena=None):
        arena = arena or Arena()
        socket = WebsocketCommunicator(arena, f"/ws/v1/games/{game.id}", headers)
        await socket.connect()
        await socket.receive_json_from(20)
        yield socket
        await socket.disconnect(timeout=20)
        await arena.stop()

    return opened


async def ask(socket, command):
    await socket.send_json_to(command)
    return await socket.receive_json_from(20)


async def test_time_is_the_servers_whatever_the_client_claims(socket_at_23_59, time_machine):
    async with socket_at_23_59() as socket:
        time_machine.shift(180)
        answer = await ask(socket, FIRST | {"at_ms": 1, "time_ms": 1, "score": 9999})
        assert answer["events"][0]["at_ms"] == answer["game"]["elapsed_ms"] == 180_000
        assert answer["game"]["score"] < 9999
        time_machine.shift(-3600)
        assert (await ask(socket, SECOND))["events"][0]["at_ms"] == 180_000


async def test_a_late_command_is_refused_before_the_game_expires(socket_at_23_59, time_machine):
    async with socket_at_23_59() as socket:
        time_machine.shift(timedelta(minutes=61, milliseconds=-1))
        assert (await ask(socket, FIRST))["type"] == "events"
        time_machine.shift(timedelta(milliseconds=1))
        refused = await ask(socket, SECOND)
        assert (refused["code"], refused["seq"]) == ("game_over", 1)

        time_machine.shift(timedelta(minutes=5))
        [expired] = (await socket.receive_json_from(20))["events"]
        assert (expired["type"], expired["at_ms"]) == ("expired", 61 * 60_000)


async def test_a_spectator_who_leaves_in_mid_move_disturbs_nobody(socket_at_23_59):
    arena = Arena()

    async def half_closed(scope, receive, send):
        async def send_as_daphne_does_after_a_close_frame(message):
            if '"type":"events"' in message.get("text", ""):
                raise Disconnected("Attempt to send on a closed protocol")
            await send(message)

        await arena(scope, receive, send_as_daphne_does_after_a_close_frame)

    async with socket_at_23_59(arena) as socket:
        spectators = [
            WebsocketCommunicator(app, socket.scope["path"]) for app in (half_closed, arena)
        ]
        for spectator in spectators:
            await spectator.connect()
            await spectator.receive_json_from(20)
        for command in (FIRST, SECOND):
            assert (await ask(socket, command))["game"]["seq"] == command["seq"]
            assert (await spectators[1].receive_json_from(20))["game"]["seq"] == command["seq"]
        for spectator in spectators:
            await spectator.disconnect(timeout=20)
