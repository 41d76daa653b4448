"""The queries and replays of one won daily, from its start page to its result panel."""

import asyncio
import threading

import pytest
from django.db.backends.utils import CursorWrapper

from frontend.leaderboards.sockets import _read_rulings
from frontend.sockets.identity import Credentials, identify
from frontend.table import result_panel
from games import notation, rules, solver
from games.daily.models import Daily
from games.infra.pubsub import Topic, hub
from games.jobs.running import do_due_work, take_turn_at
from games.play import live_game_cache
from games.store.appending import RECORD_RESULT, store
from games.store.models import Game
from leaderboards.fair_play import lines
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.game_results import CHECK_WIN
from tests.support.cases import DEAL, WIN
from tests.support.jobs import (
    check_pending_wins,
)
from tests.support.stored import at_once, daily, guest, known_daily, next_append, play, practice

OTHER_WIN = solver.solve(rules.deal(DEAL)).line.moves
_TRANSACTION_CONTROL = ("BEGIN", "SAVEPOINT", "RELEASE")


@pytest.fixture
def queries(monkeypatch):
    """Those of every thread."""
    made, execute = [], CursorWrapper._execute

    def recording(cursor, sql, *arguments):
        if not sql.startswith(_TRANSACTION_CONTROL):
            made.append(sql)
        return execute(cursor, sql, *arguments)

    monkeypatch.setattr(CursorWrapper, "_execute", recording)
    return made


@pytest.mark.parametrize("earlier_wins", [1, 4])
def test_a_won_daily_takes_one_replay_and_a_bounded_number_of_queries(
    committed_db, client, queries, replays, monkeypatch, earlier_wins
):
    monkeypatch.setattr(lines.BACKGROUND, "run", lambda job: job())
    par_line = notation.write_solution(solver.solve(rules.deal(DEAL)).line, DEAL)
    Daily.objects.filter(pk=known_daily().pk).update(par=60, par_line=par_line)
    for _ in range(earlier_wins):
        daily(guest(), OTHER_WIN, 50)
    check_pending_wins()
    client.force_login(guest())
    session, spent = Credentials(session_key=client.session.session_key), {}
    replays.clear()

    def step(name, work):
        queries.clear()
        answer = work()
        spent[name] = len(queries)
        return answer

    step("page", lambda: client.get("/daily/attempt"))
    as_json = {"Accept": "application/json"}
    started = step("start", lambda: client.post("/daily/attempt", headers=as_json).json())
    game = Game.objects.get(id=started["state"]["game"]["id"])
    step("socket", lambda: (identify(session), live_game_cache._load(game.id)))
    store(next_append(game, WIN, 90))
    step("result", lambda: take_turn_at(RECORD_RESULT))
    step("ranking", lambda: take_turn_at(RANK_PLAYER))
    step("cheat check", lambda: take_turn_at(CHECK_WIN))
    panel = step("panel", lambda: client.get(f"/games/{game.id}/result").text)
    step("rulings", _read_rulings)

    assert started["ghosts"][0]["role"] == "leader"
    assert f"Rank {earlier_wins + 1} of {earlier_wins + 1}" in panel
    assert not game.cheat_flags.exists()
    assert replays == {game.id: len(WIN)}
    # PostgreSQL stores several tables in one statement, and so needs fewer.
    limits = {"page": 5, "start": 11, "socket": 4, "result": 6, "ranking": 9, "cheat check": 18}
    limits |= {"panel": 9, "rulings": 1}
    assert {name: count for name, count in spent.items() if count > limits[name]} == {}


def test_the_panel_waits_for_the_rank_and_so_is_fetched_once(committed_db, client, monkeypatch):
    game = play(practice(guest()), WIN)
    waiting = threading.Event()
    monkeypatch.setattr(result_panel, "release_request_slot", waiting.set)
    monkeypatch.setattr(result_panel, "_RESULT_TIMEOUT_S", 30)

    async def ask_and_then_rank():
        with hub.listen(Topic.ENDED):
            asking = asyncio.to_thread(at_once, lambda: client.get(f"/games/{game.id}/result"), 1)
            answer = asyncio.create_task(asking)
            assert await asyncio.to_thread(waiting.wait, 20)
            await asyncio.to_thread(at_once, do_due_work, 1)
            return await asyncio.wait_for(answer, 20)

    [panel] = asyncio.run(ask_and_then_rank())
    assert "Rank 1 of 1" in panel.text
    assert 'data-follows="rulings" data-rulings="0"' in panel.text
