import gzip
import io
from collections import Counter
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync

from config.backups.writing import write_backup
from games import rules, solver
from games.play import deal_stock, ranked_deals
from games.play.deal_stock import Stocker
from games.play.ranked_deals import draw_deal
from games.refusal import Refusal
from games.solver import Difficulty
from games.store.models import StockedDeal
from tests.support.stored import at_once
from tests.support.variants import EIGHT_OFF, variant


def never(_):
    return False


def stock(*deals, variant="freecell", difficulty=""):
    for deal in deals:
        StockedDeal.objects.create(deal=deal, variant=variant, difficulty=difficulty)


@pytest.fixture
def jobs(monkeypatch):
    """The solver's jobs run in this process, on deals 1, 2, 3 and so on, and are listed."""
    done, numbers = [], count(1)

    def run(job, *_):
        done.append(job)
        return job()

    async def run_async(job):
        return run(job)

    monkeypatch.setattr(ranked_deals, "secrets", SimpleNamespace(choice=lambda _: next(numbers)))
    monkeypatch.setattr(ranked_deals, "DEALING", SimpleNamespace(run=run))
    monkeypatch.setattr(deal_stock, "STOCKING", SimpleNamespace(run_async=run_async))
    return done


def test_a_deal_comes_from_its_own_shelf_once_and_needs_no_solver(db, jobs):
    stock(901, 902, 903)
    stock(904, difficulty=Difficulty.VERY_HARD)
    stock(905, variant="eight-off")
    assert draw_deal(never, EIGHT_OFF) == 905
    assert draw_deal(never, difficulty=Difficulty.VERY_HARD) == 904
    assert draw_deal(lambda deal: deal == 901) == 902
    assert (draw_deal(never), jobs) == (903, [])
    assert (draw_deal(never), len(jobs)) == (1, 1)


def test_requests_at_once_never_get_the_same_deal(committed_db):
    stock(*range(1, 41))
    drawn = at_once(lambda: [draw_deal(never) for _ in range(10)])
    assert sorted(deal for deals in drawn for deal in deals) == list(range(1, 41))


def test_with_an_empty_shelf_a_deal_of_that_difficulty_is_searched_for(db, jobs):
    deal = draw_deal(never, EIGHT_OFF, Difficulty.HARD)
    assert solver.measure_difficulty(rules.deal(deal, EIGHT_OFF)) is Difficulty.HARD
    assert len(jobs) == deal


def test_a_search_for_a_deal_that_does_not_exist_ends(db, jobs):
    for _ in range(3):
        with pytest.raises(Refusal, match="No such deal is ready") as refused:
            draw_deal(never, variant("4x0"), Difficulty.EASY)
    assert (refused.value.code, len(jobs)) == ("unavailable", 3 * ranked_deals.MAX_CANDIDATES)


def test_events_leave_half_of_a_shelf_to_solo_games(db, jobs, settings):
    settings.FREECELL_DEAL_STOCK = 4
    stock(901, 902, 903, 904)
    assert [draw_deal(never, for_event=True) for _ in range(3)] == [903, 904, 1]
    assert [draw_deal(never) for _ in range(2)] == [901, 902]


def test_a_solo_game_gets_its_search_while_events_have_used_up_theirs(db, jobs):
    search = partial(draw_deal, never, difficulty=Difficulty.HARD)

    def search_meanwhile(job, requester):
        jobs.append(requester.player_id)
        if len(jobs) < 4:
            search(player_id="organiser", for_event=True)
        elif len(jobs) == 4:
            with pytest.raises(Refusal, match="No such deal is ready"):
                search(player_id="organiser", for_event=True)
            search(player_id="player")
        return Difficulty.HARD

    ranked_deals.DEALING.run = search_meanwhile
    search(player_id="organiser", for_event=True)
    assert jobs == [*["organiser"] * 4, "player"]


def test_every_shelf_is_filled_and_refilled_and_a_hopeless_one_is_paused(
    committed_db, jobs, settings, caplog
):
    settings.FREECELL_DEAL_STOCK, settings.FREECELL_RANKED_VARIANTS = 1, ["4x0"]
    fill = async_to_sync(Stocker().fill_stock)
    fill()
    shelves = Counter(StockedDeal.objects.values_list("variant", "difficulty"))
    assert shelves == {("freecell", ""): 5} | {("freecell", level): 1 for level in Difficulty}
    for stocked in StockedDeal.objects.exclude(difficulty=""):
        assert solver.measure_difficulty(rules.deal(stocked.deal)) == stocked.difficulty
    assert caplog.messages == ["No deals of 4x0 were found to fill the stock with"]

    jobs.clear()
    fill()
    assert jobs == []
    draw_deal(never)
    fill()
    assert (len(jobs), StockedDeal.objects.count()) == (1, 9)


def test_a_stock_of_zero_is_never_filled(jobs, settings):
    settings.FREECELL_DEAL_STOCK = 0
    async_to_sync(Stocker().fill_stock)()
    assert jobs == []


def test_a_backup_holds_no_stocked_deal(committed_db):
    stock(1_234_567_891)
    write_backup(file := io.BytesIO())
    text = gzip.decompress(file.getvalue()).decode()
    assert ("store_stockeddeal" in text, "1234567891" in text) == (True, False)
