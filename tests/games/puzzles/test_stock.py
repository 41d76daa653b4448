from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync

from games import log
from games.modes import PRACTICE, SOLO
from games.play.lifecycle import start_game
from games.puzzles import mining, stock
from games.puzzles.models import MinedDeal, Puzzle
from games.puzzles.tasks import PuzzleKind
from games.puzzles.tries import start_try
from games.rules import Setup, deal
from tests.support.cases import DEAL, WIN
from tests.support.puzzles import different_tasks
from tests.support.stored import daily, finish, guest, practice
from tests.support.tournaments import new_set

pytestmark = pytest.mark.usefixtures("committed_db")


@pytest.fixture
def fill(monkeypatch, settings):
    """Fills a stock of eight from a miner that finds each kind in every game."""

    async def run_async(job):
        return job()

    tasks = {kind: different_tasks(kind) for kind in PuzzleKind}
    mined_games = []

    def mine(game, kinds):
        mined_games.append(game)
        return [mining.Found(next(tasks[kind]), 1500) for kind in kinds]

    monkeypatch.setattr(stock, "MINING", SimpleNamespace(run_async=run_async))
    monkeypatch.setattr(mining, "mine_own_game", mine)
    monkeypatch.setattr(mining, "mine_game", mine)

    def run(size=8):
        settings.FREECELL_PUZZLE_STOCK = size
        async_to_sync(stock.fill_stock)()
        return mined_games

    return run


def test_mining_stops_at_the_stock_and_keeps_a_quarter_for_players_games(fill):
    assert fill(0) == []
    fill()
    assert sorted(Puzzle.objects.values_list("kind", flat=True)) == ["finish"] * 3 + ["rescue"] * 3
    finish(practice(guest()), WIN)
    mined_games = fill()
    assert (len(mined_games), mined_games[-1][0], mined_games[-1][-1].won) == (4, deal(DEAL), True)
    assert (Puzzle.objects.count(), Puzzle.objects.filter(deal=DEAL).count()) == (8, 2)
    assert len(fill()) == 4


def test_a_daily_is_mined_only_once_its_seal_has_lifted(fill, later):
    daily(guest())
    fill()
    assert not MinedDeal.objects.exists()
    later(26 * 3600)
    fill()
    assert Puzzle.objects.filter(deal=DEAL).count() == 2


@pytest.mark.parametrize(
    "seal",
    [
        lambda: start_game(guest(), SOLO, Setup.from_deal(DEAL), autoplay=True),
        lambda: new_set(guest(), deals=[DEAL]),
    ],
    ids=["played ranked", "in a tournament"],
)
def test_a_deal_that_is_in_ranked_play_is_not_mined(fill, seal):
    finish(practice(guest()), WIN)
    seal()
    fill()
    assert not Puzzle.objects.exclude(deal=None).exists()


def test_running_games_and_games_from_a_position_are_not_mined(fill):
    finish(practice(guest()), WIN[:-1])
    copy = start_game(guest(), PRACTICE, Setup.from_position(deal(DEAL)), autoplay=True)
    finish(copy, [*WIN[:-1], log.Resign()])
    assert len(fill()) == 3


def test_a_new_site_mines_a_few_and_then_more_of_a_kind_as_it_is_used(fill):
    def counts():
        fill(1000)
        return [Puzzle.objects.filter(kind=kind).count() for kind in ("finish", "rescue")]

    assert counts() == [12, 12]
    for puzzle in Puzzle.objects.filter(kind="finish")[:4]:
        start_try(guest(), puzzle)
    assert counts() == [18, 12]
