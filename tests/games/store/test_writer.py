import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction

from games import log
from games.store import health
from games.store import writer as writer_module
from games.store.appending import Conflict
from games.store.models import Snapshot
from games.store.reading import replay
from games.store.writer import Writer
from tests.support.cases import WIN
from tests.support.programs import eventually
from tests.support.stored import next_append, play, practice


@pytest.fixture
def games(committed_db, ann):
    return [practice(ann) for _ in range(5)]


def write_together(appends):
    async def write():
        writer = Writer()
        running = asyncio.create_task(writer.run())
        outcomes = await asyncio.gather(*map(writer.write, appends), return_exceptions=True)
        running.cancel()
        return outcomes

    return asyncio.run(write())


def test_queued_moves_of_many_games_share_one_transaction(games, monkeypatch):
    sizes, real_store = [], writer_module.store

    def counting_store(*appends):
        sizes.append(len(appends))
        real_store(*appends)

    monkeypatch.setattr(writer_module, "store", counting_store)
    assert write_together([next_append(game, WIN[:2]) for game in games]) == [None] * 5
    assert sizes == [5]
    assert [replay(game).state.seq for game in games] == [2] * 5


def test_a_conflict_in_one_game_fails_no_other(games):
    appends = [next_append(game, WIN[:2]) for game in games]
    play(games[2], [log.Restart()])
    outcomes = write_together(appends)
    assert isinstance(outcomes.pop(2), Conflict)
    assert outcomes == [None] * 4
    assert [replay(game).state.moves for game in games] == [2, 2, 0, 2, 2]


def test_any_other_error_in_one_game_fails_no_other(games):
    appends = [next_append(game, WIN[:1]) for game in games]
    games[0].started_at = None
    broken, *others = write_together(appends)
    assert (broken.code, others) == ("unavailable", [None] * 4)


def test_the_health_check_fails_while_the_writer_is_stuck(games, client, monkeypatch):
    monkeypatch.setattr(health, "WRITE_TIMEOUT_S", 0.2)
    append = next_append(games[0], WIN[:1])
    with ThreadPoolExecutor() as threads:
        with transaction.atomic():
            # The health check shares this connection, so only the writer waits for the lock.
            Snapshot.objects.filter(game=games[0]).update(seq=0)
            writing = threads.submit(write_together, [append])
            eventually(lambda: client.get("/healthz").status_code == 503, seconds=5)
        assert writing.result() == [None]
    assert client.get("/healthz").status_code == 200
