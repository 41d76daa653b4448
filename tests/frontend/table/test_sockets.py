"""Sockets served in this process, for tests that control the clock, transport or settings."""

import time
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from autobahn.exception import Disconnected
from channels.testing import WebsocketCommunicator
from django.utils.translation import trans_real

from config.server.application import Arena
from games.daily.attempts import start_attempt
from games.modes import PRACTICE, SOLO
from games.play.lifecycle import start_game
from games.rules import Setup
from tests.support.cases import DEAL, WIN
from tests.support.modes import add_mode
from tests.support.races import running
from tests.support.site import commands
from tests.support.stored import bearer, known_daily
from tests.support.variants import SEAHAVEN, worked_win

FIRST, SECOND = commands(WIN[:2])


def signed_in(player):
    return b"authorization", bearer(player)["Authorization"].encode()


@asynccontextmanager
async def open_socket(path, *headers, arena=None):
    """Skips the first frame, which is the state of the game or race."""
    arena = arena or Arena()
    socket = WebsocketCommunicator(arena, path, list(headers))
    await socket.connect(20)
    await socket.receive_json_from(20)
    try:
        yield socket
    finally:
        await socket.disconnect(timeout=20)
        await arena.stop()


@pytest.fixture
def socket_at_23_59(committed_db, ann, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 23, 59, tzinfo=UTC), tick=False)
    known_daily()
    game, _ = start_attempt(ann, autoplay=True)
    return partial(open_socket, f"/ws/v1/games/{game.id}", signed_in(ann))


async def ask(socket, command):
    await socket.send_json_to(command)
    return await socket.receive_json_from(20)


async def test_the_server_keeps_the_time_whatever_the_client_claims(socket_at_23_59, time_machine):
    async with socket_at_23_59() as socket:
        time_machine.shift(180)
        began = time.monotonic()
        answer = await ask(socket, FIRST | {"at_ms": 1, "time_ms": 1, "score": 9999})
        assert answer["events"][0]["at_ms"] == answer["game"]["elapsed_ms"] == 180_000
        assert answer["game"]["score"] < 9999
        time_machine.shift(-3600)
        # The game's clock runs on, though the system's is set back.
        at_ms = (await ask(socket, SECOND))["events"][0]["at_ms"]
        assert 180_000 <= at_ms <= 180_000 + 1000 * (time.monotonic() - began)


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


async def test_a_spectator_who_leaves_during_a_move_disturbs_nobody(socket_at_23_59):
    arena = Arena()

    async def half_closed(scope, receive, send):
        async def send_as_daphne_does_after_a_close_frame(message):
            if '"type":"events"' in message.get("text", ""):
                raise Disconnected("Attempt to send on a closed protocol")
            await send(message)

        await arena(scope, receive, send_as_daphne_does_after_a_close_frame)

    async with socket_at_23_59(arena=arena) as socket:
        spectators = [
            WebsocketCommunicator(app, socket.scope["path"]) for app in (half_closed, arena)
        ]
        for spectator in spectators:
            await spectator.connect(20)
            await spectator.receive_json_from(20)
        for command in (FIRST, SECOND):
            assert (await ask(socket, command))["game"]["seq"] == command["seq"]
            assert (await spectators[1].receive_json_from(20))["game"]["seq"] == command["seq"]
        for spectator in spectators:
            await spectator.disconnect(timeout=20)


@pytest.fixture
def socket_without_undo(committed_db, ann, monkeypatch):
    mode = replace(PRACTICE, undo=False)
    add_mode(monkeypatch, mode)
    game = start_game(ann, mode, Setup.from_deal(DEAL), autoplay=True)
    return partial(open_socket, f"/ws/v1/games/{game.id}", signed_in(ann))


async def test_a_mode_without_undo_refuses_undo_and_restart_and_play_goes_on(socket_without_undo):
    async with socket_without_undo() as socket:
        await ask(socket, FIRST)
        for action in ("undo", "restart"):
            refused = await ask(socket, {"type": action, "id": action, "seq": 2})
            assert (refused.get("code"), refused.get("seq")) == ("no_undo", 1)
        assert (await ask(socket, SECOND))["game"]["moves"] == 2
        await ask(socket, {"type": "resign", "id": "resign", "seq": 3})
        assert (await ask(socket, {"type": "undo", "id": "late", "seq": 4}))["code"] == "game_over"


@pytest.fixture
def strict_seahaven(committed_db, ann):
    case, moves = worked_win("seahaven")
    setup = Setup.from_deal(case["deal"], SEAHAVEN)
    game = start_game(ann, SOLO, setup, autoplay=case["autoplay"], strict=True)
    return partial(open_socket, f"/ws/v1/games/{game.id}", signed_in(ann)), case, moves


async def test_a_strict_game_of_a_variant_is_played_in_its_own_places(strict_seahaven):
    connect, case, moves = strict_seahaven
    tenth = next(at for at, move in enumerate(moves, 1) if move.to == "10")
    async with connect() as socket:
        state = await ask(socket, {"type": "sync"})
        assert state["layout"] == case["board"]["columns"]
        assert state["layout_cells"] == case["board"]["cells"]
        assert (state["game"]["variant"], state["game"]["strict"]) == ("seahaven", True)
        for command in commands(moves[:tenth]):
            assert (await ask(socket, command))["game"]["seq"] == command["seq"]
        for code, command in [
            ("no_undo", {"type": "undo"}),
            ("no_hints", {"type": "hint"}),
            ("no_hints", {"type": "light"}),
            ("malformed", {"type": "move", "card": "KS", "to": "11"}),
        ]:
            assert (await ask(socket, command | {"id": "a", "seq": tenth + 1}))["code"] == code


@pytest.fixture
def german(settings, monkeypatch):
    settings.LANGUAGES = [("en", "English"), ("de", "Deutsch")]
    catalog = trans_real.DjangoTranslation("de")
    catalog._catalog["The game is at event %(seq)d — send sync, then go on"] = "Ereignis %(seq)d"
    catalog._catalog["There is no such game"] = "Dieses Spiel gibt es nicht"
    catalog._catalog["Daily, %(date)s"] = "Tagesspiel, %(date)s"
    catalog._catalog["date format\x04j F"] = "j. F"
    monkeypatch.setitem(trans_real._translations, "de", catalog)


ASKS_FOR_GERMAN = b"accept-language", b"xx, de-AT;q=0.9, en;q=0.8"
STALE_IN_ENGLISH = "The game is at event 0 — send sync, then go on"


@pytest.mark.parametrize(
    ("headers", "message"),
    [
        ([], STALE_IN_ENGLISH),
        ([ASKS_FOR_GERMAN], "Ereignis 0"),
        ([(b"cookie", b"django_language=de"), (b"accept-language", b"en")], "Ereignis 0"),
        ([(b"cookie", b"django_language=en"), ASKS_FOR_GERMAN], STALE_IN_ENGLISH),
        ([(b"cookie", b"django_language=\xff"), (b"accept-language", b"\xff;q")], STALE_IN_ENGLISH),
    ],
    ids=["none", "header", "cookie", "cookie-before-header", "unreadable"],
)
async def test_a_refusal_is_in_the_language_of_the_handshake(
    german, socket_at_23_59, headers, message
):
    async with socket_at_23_59(*headers) as socket:
        refused = await ask(socket, SECOND)
        assert (refused["code"], refused["message"]) == ("stale", message)


async def test_a_socket_that_is_closed_at_once_says_why_in_its_language(german, committed_db):
    arena = Arena()
    socket = WebsocketCommunicator(arena, "/ws/v1/games/none", [ASKS_FOR_GERMAN])
    await socket.connect(20)
    assert (await socket.receive_json_from(20))["message"] == "Dieses Spiel gibt es nicht"
    await socket.disconnect(timeout=20)
    await arena.stop()


async def test_an_accepted_move_does_not_look_up_the_language(socket_at_23_59, monkeypatch):
    lookups = []
    monkeypatch.setattr(
        "django.utils.translation.get_language_from_request", lambda _: lookups.append(1) or "en"
    )
    async with socket_at_23_59() as socket:
        assert ((await ask(socket, FIRST))["type"], lookups) == ("events", [])
        for _ in range(2):
            await ask(socket, {"type": "nonsense"})
        assert lookups == [1]


@pytest.fixture
def daily_race(committed_db, ann, bob, time_machine, draws):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False)
    known_daily()
    race_id, _ = running(time_machine, draws, ann, bob, daily=True)
    return f"/ws/v1/races/{race_id}", signed_in(ann), signed_in(bob)


async def test_each_racer_gets_the_games_title_in_their_own_language(german, daily_race):
    (path, ann, bob), arena = daily_race, Arena()
    async with (
        open_socket(path, ann, ASKS_FOR_GERMAN, arena=arena) as anns,
        open_socket(path, bob, arena=arena) as bobs,
    ):
        dealt = [await socket.receive_json_from(20) for socket in (anns, bobs)]
    assert [frame["title"] for frame in dealt] == ["Tagesspiel, 1. März", "Daily, 1 March"]
    for game in (frame["state"]["game"] for frame in dealt):
        assert (game["deal"], len(game["board"]["columns"])) == (None, 8)
