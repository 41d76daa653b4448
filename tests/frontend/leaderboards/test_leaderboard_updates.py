"""The rows that a leaderboard's viewers share, and the socket that tells them of a change."""

import re
from contextlib import asynccontextmanager

import pytest
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from config.server.application import Arena
from frontend.leaderboards import viewers as leaderboard_viewers
from games.clubs import membership
from games.daily.models import Daily
from games.friends import follows
from games.jobs.running import do_due_work
from games.modes import DAILY, PRACTICE
from leaderboards.moderation import rulings
from leaderboards.moderation.models import Action
from leaderboards.privacy.erasing import erase
from tests.support.cases import DEAL
from tests.support.clubs import club_of
from tests.support.stored import bearer, daily, guest, known_daily, made_up_result, rule

REFRESH = {"X-Refresh": "1"}


def page(path, viewer=None, headers=None):
    client = Client()
    if viewer:
        client.force_login(viewer)
    with CaptureQueriesContext(connection) as queries:
        html = client.get(path, headers=headers).text
    return html, len(queries)


def names(path, viewer=None):
    return re.findall(r'class="name"><\w[^>]*>(?:<bdi>)?([^<]+)', page(path, viewer)[0])


def win(player, mode=DAILY, **fields):
    result = made_up_result(
        player, mode, day=known_daily().date if mode is DAILY else None, **fields
    )
    do_due_work()
    return result.game


def test_viewers_share_the_rows_but_each_sees_only_their_own_marked(ann, bob):
    win(ann, time_ms=1), win(bob, time_ms=2)
    for viewer, marked in [(ann, ["Ann"]), (bob, ["Bob"]), (None, []), (guest(), [])]:
        html, _ = page("/leaderboards?find_me=1", viewer, REFRESH)
        assert re.findall(r'id="me">.*?<bdi>(\w+)', html, re.DOTALL) == marked
        assert html.count("You are") == len(marked)


def test_a_cached_page_takes_few_queries_even_after_an_unrelated_result(ann, bob):
    win(ann)
    page("/leaderboards")
    win(bob, PRACTICE)
    assert [page("/leaderboards", viewer, REFRESH)[1] for viewer in (None, ann, bob)] == [2, 5, 6]
    assert [page("/leaderboards", viewer)[1] for viewer in (None, ann)] == [5, 10]


def test_the_cache_keeps_no_struck_result_old_name_or_voided_day(ann, bob, mod):
    struck = win(guest("Cheat"), time_ms=1)
    win(ann, time_ms=2), win(bob, time_ms=3)
    assert names("/leaderboards") == names("/leaderboards/season") == ["Cheat", "Ann", "Bob"]
    rule(Action.STRIKE, struck, mod)
    assert names("/leaderboards") == names("/leaderboards/season") == ["Ann", "Bob"]
    # These show at once, before any background task has run.
    rulings.rule(Action.RENAME, ann, mod, "Rude", "Anna")
    erase(bob)
    assert names("/leaderboards") == names("/leaderboards/season") == ["Anna", bob.username]
    rulings.rule(Action.VOID, known_daily(), mod, "It leaked")
    assert names("/leaderboards") == []


def test_the_cache_does_not_show_a_sealed_deal_to_the_next_viewer(ann, bob):
    win(ann, PRACTICE), daily(ann)
    path = f"/deals/{DEAL}/leaderboard"
    assert [names(path, viewer) for viewer in (ann, bob, None, ann)] == [["Ann"], [], [], ["Ann"]]


def test_visitors_share_a_whole_page_that_follows_its_results_and_par(client, ann, bob):
    win(ann)
    assert client.get("/leaderboards").templates
    assert "leaderboards/day.html" not in [
        used.name for used in client.get("/leaderboards").templates
    ]
    assert ('id="me"' in page("/leaderboards", ann)[0], names("/leaderboards")) == (True, ["Ann"])
    win(bob)
    assert names("/leaderboards") == ["Ann", "Bob"]
    Daily.objects.update(par=40, difficulty="easy")
    assert "Par 40" in page("/leaderboards")[0]


def test_one_viewers_query_is_not_in_the_next_viewers_links(ann):
    win(ann)
    page("/leaderboards?note=mine")
    assert "mine" not in page("/leaderboards")[0]


@pytest.fixture
async def follow(committed_db, monkeypatch):
    monkeypatch.setattr(leaderboard_viewers, "FRAMES_PER_SECOND", 400)
    arena = Arena()

    @asynccontextmanager
    async def connect(path, viewer=None, route="boards"):
        token = viewer and (await run(bearer, viewer))["Authorization"].encode()
        headers = [(b"authorization", token)] if token else []
        socket = WebsocketCommunicator(arena, f"/ws/v1/{route}{path}", headers)
        await socket.connect(20)
        socket.first = await socket.receive_json_from(20)
        try:
            yield socket
        finally:
            await socket.disconnect(timeout=20)

    yield connect
    await arena.stop()


async def run(work, *arguments, **keywords):
    return await database_sync_to_async(work)(*arguments, **keywords)


async def test_a_page_hears_only_of_its_own_leaderboard_and_the_plain_socket_of_any(follow, ann):
    path = "/deals/7/leaderboard?by=moves"
    async with follow(path) as own, follow("/leaderboards") as other, follow("") as plain:
        await run(win, ann, PRACTICE, deal=7)
        frame = await own.receive_json_from(20)
        assert frame["version"] != own.first["version"]
        assert f'data-version="{frame["version"]}"' in (await run(page, path))[0]
        assert await plain.receive_json_from(20) == {"type": "boards_changed", "rulings": 0}
        assert await other.receive_nothing(0.3)
        await other.send_json_to({"type": "sync"})
        assert await other.receive_json_from(20) == other.first


async def test_a_sealed_deals_socket_says_nothing_of_its_results(follow, ann, bob):
    await run(daily, ann)
    path = f"/deals/{DEAL}/leaderboard"
    async with follow(path, bob) as sealed, follow(path, ann) as unsealed:
        await run(win, ann, PRACTICE)
        assert (await unsealed.receive_json_from(20))["version"]
        assert await sealed.receive_nothing(0.3)


async def test_a_private_clubs_socket_is_for_members_and_tells_only_of_them(follow, ann, bob):
    club = await run(club_of, ann, private=True)
    path = f"/deals/7/leaderboard?club={club.id}"
    for wrong in (path, "/account", "/nothing"):
        async with follow(wrong, bob) as refused:
            assert refused.first["code"] == "not_found"
    await run(membership.join, club, bob, club.invite)
    async with follow(path, bob) as member:
        await run(win, await run(guest), PRACTICE, deal=7)
        assert await member.receive_nothing(0.3)
        await run(win, ann, PRACTICE, deal=7)
        assert (await member.receive_json_from(20))["version"] != member.first["version"]
        await run(membership.leave, club, bob)
        assert (await member.receive_json_from(20))["code"] == "not_found"


async def test_a_socket_of_those_followed_tells_only_of_them_and_of_new_follows(follow, ann, bob):
    path = "/deals/7/leaderboard?following=true"
    async with follow(path) as visitor, follow(path, ann) as socket:
        assert visitor.first["code"] == "unauthorized"
        await run(win, bob, PRACTICE, deal=7)
        assert await socket.receive_nothing(0.3)
        await run(follows.follow, ann, bob)
        assert (await socket.receive_json_from(20))["version"] != socket.first["version"]


async def test_the_rulings_socket_tells_of_rulings_and_not_of_results(follow, ann, mod):
    async with follow("", route="rulings") as socket:
        game = await run(win, ann, PRACTICE)
        assert await socket.receive_nothing(0.3)
        await run(rule, Action.STRIKE, game, mod)
        assert await socket.receive_json_from(20) == {"type": "boards_changed", "rulings": 1}
