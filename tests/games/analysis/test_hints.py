"""Hints on boards that no short game leads to. tests/system covers hints over a socket."""

import pytest

from games import log, solver
from games.analysis import hints, solver_jobs
from games.analysis.hints import advise
from games.infra.db_threads import in_thread
from games.refusal import Refusal
from games.rules import deal
from tests.support.boards import board, game_at
from tests.support.cases import POSITIONS, SHORTEST
from tests.support.stored import practice

TAKE_BACKS = [case["board"] for case in POSITIONS if case.get("needs_take_back")]
# Once the 9♥ moves, auto-play takes the 5♠, on which the 4♦ must come back to carry the 3♣.
SPOILED_BY_AUTOPLAY = board(
    "JD 5D 8H TD 5S 9H",
    "4C QS 9S 7S TC",
    "8C 7C JH 8S 2C 3C",
    "TH JS QH 8D",
    "QC 9C 6D KD",
    "JC 5C 7H 9D",
    "5H 6C 6S",
    "QD KS KC",
    cells="7D KH 6H TS",
    home="AC 4D 4H 4S",
)


@pytest.fixture
def game(committed_db, ann):
    return practice(ann)


@pytest.mark.parametrize("autoplay", [True, False])
async def test_hints_win_where_a_card_must_come_back_from_home(game, autoplay):
    for start in (*TAKE_BACKS[:3], SPOILED_BY_AUTOPLAY):
        state, visited = game_at(start, autoplay), set()
        while not state.ended:
            advice = await advise(game, state)
            if advice.needs_autoplay_off:
                state = log.decide(state, log.SetAutoplay(on=False), 0)
            assert state.board not in visited
            visited.add(state.board)
            state = log.decide(state, advice.move, 0)
        assert state.autoplay == (autoplay and start != SPOILED_BY_AUTOPLAY)


async def hints_to_win(game, start):
    state = game_at(start)
    while not state.ended:
        state = log.decide(state, (await advise(game, state)).move, 0)
    return state.moves


async def test_near_the_end_hints_take_the_fewest_moves(game):
    for case in SHORTEST:
        assert await hints_to_win(game, case["board"]) == case["fewest"]


async def test_near_the_end_hints_leave_a_longer_line_unless_the_solver_is_busy(game, monkeypatch):
    async def busy(_job, _requester):
        raise Refusal("unavailable", "Busy")

    whole = solver.solve(deal(1)).line
    start = whole.boards()[-13]
    await in_thread(hints._save_hint_line, game, whole)
    with monkeypatch.context() as patch:
        patch.setattr(hints.HINTS, "run_async", busy)
        assert await hints_to_win(game, start) == 12
    assert await hints_to_win(game, start) == len(solver.shortest(start).line.moves) < 12


async def test_a_search_that_runs_out_of_budget_gives_no_hint_and_an_unknown_verdict(
    game, monkeypatch
):
    async def run_in_this_process(job, _requester):
        return job()

    monkeypatch.setattr(hints.HINTS, "run_async", run_in_this_process)
    monkeypatch.setattr(solver_jobs, "LIVE_BUDGET", 100)
    state = log.decide(game_at(deal(11982)), log.Hint(), 0)
    with pytest.raises(Refusal, match="Unknown") as refusal:
        await advise(game, state)
    assert refusal.value.code == "no_advice"
    assert await hints.check_winnable(game, state) == ("unknown", None)
