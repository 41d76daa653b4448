"""A race's sockets: what a crowd costs, the small frames, and the early socket of a game."""

import json
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connection

from config.server.application import Arena
from frontend.races import feed as race_feed
from frontend.races import schemas as race_schemas
from frontend.races.changes import changes_frame
from games.clubs import membership
from games.clubs.organising import edit_club
from games.play import live_game_cache
from games.races import rooms
from games.races.models import Race
from games.races.starting import current_race_state
from leaderboards.moderation.models import Action
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.races import move_to, room_with, running
from tests.support.site import commands
from tests.support.stored import bearer, guest, play, rule
from tests.support.tournaments import new_set, next_game

TIMEOUT_S = 20


@asynccontextmanager
async def server():
    """Yields a function that opens a socket."""
    arena = Arena()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(arena.stop)

        async def connect(path, player=None):
            token = player and (await sync_to_async(bearer)(player))["Authorization"]
            headers = [(b"authorization", token.encode())] if player else []
            socket = WebsocketCommunicator(arena, f"/ws/v1/{path}", headers)
            await socket.connect(TIMEOUT_S)
            stack.push_async_callback(socket.disconnect, timeout=TIMEOUT_S)
            return socket

        yield connect


async def next_frame(socket, kind):
    while (frame := await socket.receive_json_from(TIMEOUT_S))["type"] != kind:
        assert frame["type"] != "refused", frame
    return frame


def calls_of(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or original(*args))
    return calls


def described(race_id):
    return race_schemas.race(current_race_state(race_id))


@pytest.fixture
def room(committed_db, ann, bob, draws, settings):
    settings.FREECELL_RACE_COUNTDOWN = 0.5
    draws(DEAL)
    return room_with(ann, bob)


@pytest.fixture
def crowded_race(committed_db, time_machine, draws):
    players = [guest() for _ in range(30)]
    return running(time_machine, draws, *players)[0], players


async def test_a_socket_opened_early_becomes_the_games_socket_without_loading_it(
    room, ann, monkeypatch
):
    loads = calls_of(monkeypatch, live_game_cache, "_load")
    async with server() as connect:
        room_socket = await connect(f"races/{room}", ann)
        await next_frame(room_socket, "race")
        early = await connect(f"races/{room}/game", ann)
        assert await early.receive_nothing()
        await sync_to_async(rooms.start)(room, ann)
        state, dealt = await next_frame(early, "state"), await next_frame(room_socket, "dealt")
        assert state["is_player"]
        assert (state["game"]["id"], state["layout"]) == (
            dealt["state"]["game"]["id"],
            dealt["state"]["layout"],
        )
        await early.send_json_to(commands(WIN[:1])[0])
        assert (await next_frame(early, "events"))["game"]["moves"] == 1
        assert loads == []
        again = await connect(f"races/{room}/game", ann)
        assert (await next_frame(again, "state"))["game"]["moves"] == 1


async def test_only_a_racer_gets_the_early_socket(room, ann, bob):
    outsider, leaver = await sync_to_async(guest)(), await sync_to_async(guest)()
    await sync_to_async(rooms.join)(room, leaver)
    async with server() as connect:
        sockets = [await connect(f"races/{room}/game", who) for who in (None, outsider, leaver)]
        assert await sockets[-1].receive_nothing(0.3)
        await sync_to_async(rooms.leave)(room, leaver)
        await sync_to_async(rooms.start)(room, ann)
        for socket in sockets:
            assert (await next_frame(socket, "refused"))["code"] == "not_in_race"


async def test_racers_who_arrive_together_share_one_read(crowded_race, monkeypatch):
    race_id, players = crowded_race
    reads = calls_of(monkeypatch, race_feed, "state_of")
    # So that a slow machine cannot make the frame too old, or due.
    monkeypatch.setattr(race_feed, "_reusable_for_s", lambda _: 60)
    monkeypatch.setattr(race_feed, "_max_age_s", lambda _: 60)
    async with server() as connect:
        for player in players:
            socket = await connect(f"races/{race_id}", player)
            assert len((await next_frame(socket, "race"))["race"]["racers"]) == 30
        # The feed's own first read may be a second one.
        assert len(reads) <= 2


async def test_only_a_client_that_asks_gets_changes_and_sync_gives_it_the_whole_race(room):
    async with server() as connect:
        plain, opted_in = await connect(f"races/{room}"), await connect(f"races/{room}?changes")
        for socket in (plain, opted_in):
            await next_frame(socket, "race")
        await sync_to_async(lambda: rooms.join(room, guest("Cy")))()
        while (changes := await next_frame(opted_in, "changes"))["size"] < 3:
            pass
        assert list(changes["racers"]) == ["2"]
        assert changes["racers"]["2"]["player"]["name"] == "Cy"
        while len((frame := await next_frame(plain, "race"))["race"]["racers"]) < 3:
            pass
        await opted_in.send_json_to({"type": "sync"})
        assert await next_frame(opted_in, "race") == frame


async def test_a_private_clubs_room_has_sockets_only_for_those_who_are_still_members(
    committed_db, ann, bob
):
    def prepare():
        club = club_of(ann, bob, private=True)
        return club, room_with(ann, bob, club=club), guest()

    club, race_id, outsider = await sync_to_async(prepare)()
    async with server() as connect:
        stays, leaves = [await connect(f"races/{race_id}", member) for member in (ann, bob)]
        for socket in (stays, leaves):
            await next_frame(socket, "race")
        early = await connect(f"races/{race_id}/game", bob)
        for path in (f"races/{race_id}", f"races/{race_id}/game"):
            for viewer in (None, outsider):
                refused = await (await connect(path, viewer)).receive_json_from(TIMEOUT_S)
                assert refused["code"] == "not_found"
        await sync_to_async(membership.leave)(club, bob)
        for socket in (leaves, early):
            while (message := await socket.receive_output(TIMEOUT_S))["type"] != "websocket.close":
                assert ann.id not in message["text"] or bob.id in message["text"]
            assert message["code"] == 4404
        while len((await next_frame(stays, "race"))["race"]["racers"]) != 1:
            pass


@pytest.mark.parametrize("change", ["leaves", "turns private"])
async def test_a_spectator_of_a_clubs_game_is_cut_off_once_it_is_hidden_from_them(
    committed_db, ann, bob, change
):
    def prepare():
        club = club_of(ann, *[bob] * (change == "leaves"), private=change == "leaves")
        return club, next_game(new_set(ann, club=club), ann)

    club, game = await sync_to_async(prepare)()
    async with server() as connect:
        watching = await connect(f"games/{game.id}", bob)
        await next_frame(watching, "state")
        if change == "leaves":
            await sync_to_async(membership.leave)(club, bob)
        else:
            await sync_to_async(edit_club)(club, ann, private=True)
        assert (await next_frame(watching, "refused"))["code"] == "not_found"
        again = await connect(f"games/{game.id}", bob)
        assert (await again.receive_json_from(TIMEOUT_S))["code"] == "not_found"


def test_a_frame_in_which_everyone_has_moved_is_a_tenth_of_the_whole(db, time_machine, draws):
    race_id, games = running(time_machine, draws, *(guest() for _ in range(30)))
    before = described(race_id)
    for game in games:
        play(game, WIN[:20], 10)
    move_to(time_machine, race_id, 1)
    after = described(race_id)
    changes = changes_frame(before, after)
    assert (changes["race"], changes["racers"]) == ({"starts_in_ms": -1000}, {})
    game = after["racers"][7]["game"]
    assert changes["counters"][7] == [7, 20, 20, game["cards_home"], game["score"]]
    assert len(json.dumps(changes)) < len(json.dumps(after)) / 10


@pytest.mark.parametrize("size", [2, 30])
def test_dealing_and_reading_take_the_same_queries_for_any_number_of_racers(
    db, size, time_machine, draws, django_assert_num_queries
):
    draws(DEAL)
    host, *others = (guest() for _ in range(size))
    rooms.start(race_id := room_with(host, *others), host)
    time_machine.move_to(current_race_state(race_id).race.starts_at, tick=False)
    # PostgreSQL stores the events and the snapshots in one statement.
    with django_assert_num_queries(18 if connection.vendor == "sqlite" else 17):
        current_race_state(race_id)
    with django_assert_num_queries(3):
        assert len(described(race_id)["racers"]) == size


@pytest.mark.parametrize("closed", ["room", "club"])
async def test_a_rooms_sockets_learn_of_a_closing_without_polling(
    committed_db, ann, bob, mod, monkeypatch, closed
):
    monkeypatch.setattr(race_feed, "POLL_EVERY_S", 10 * TIMEOUT_S)
    club = await sync_to_async(club_of)(ann)
    race = await Race.objects.aget(pk=await sync_to_async(room_with)(ann, club=club))
    async with server() as connect:
        socket = await connect(f"races/{race.id}", bob)
        await next_frame(socket, "race")
        # The feed reads once more by itself, as it starts.
        await socket.receive_nothing(1)
        await sync_to_async(rule)(Action.CLOSE, {"room": race, "club": club}[closed], mod)
        assert (await next_frame(socket, "refused"))["code"] == "not_found"
