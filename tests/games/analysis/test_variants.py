"""Hints, the winnable check, reviews, ghosts and cheat checks in every kind of variant."""

import asyncio
from functools import cache

import pytest

from games import log, notation, solver
from games.analysis.hints import advise, check_winnable
from games.daily.models import Daily
from games.infra.solver_pools import Pool
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.rules import Move, Setup, take_turn
from games.solo.starting import start_practice
from games.store.reading import replay
from leaderboards.scoring.copied_lines import step_of
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.jobs import check_pending_wins
from tests.support.stored import finish, known_daily, play, practice
from tests.support.variants import variant

# Each has a short search. They cover the most columns and cells, no cell, and each rule.
WINNABLE = {"8x2": 7, "4x10": 2, "13x0": 1, "bakers": 3, "eight-off": 1, "seahaven": 3}
every_variant = pytest.mark.parametrize(
    "setup", [Setup.from_deal(deal, variant(key)) for key, deal in WINNABLE.items()], ids=WINNABLE
)


@pytest.fixture(autouse=True)
def _solve_in_this_process(monkeypatch):
    async def run_async(_pool, job, *_):
        return job()

    monkeypatch.setattr(Pool, "run", lambda _pool, job, *_: job())
    monkeypatch.setattr(Pool, "run_async", run_async)


@cache
def solvers_win(setup):
    return solver.solve(setup.board).line


@every_variant
def test_hints_win_the_game_and_the_winnable_check_agrees(committed_db, ann, setup):
    game = start_practice(ann, setup, autoplay=True)

    async def follow_hints(state):
        assert await check_winnable(game, state) == ("winnable", None)
        while not state.ended:
            advice = await advise(game, state)
            assert not advice.needs_autoplay_off
            state = log.decide(state, advice.move, 0)
        return state.status

    assert asyncio.run(follow_hints(log.decide(replay(game).state, log.Hint(), 0))) == "won"
    assert notation.read_line(game.hint_line.line).start == setup.board


@pytest.mark.parametrize(
    ("key", "deal", "loss"),
    [("8x2", 3, "JCa 7Sb"), ("bakers", 1, "6Sa 6Db 3Sc 4Cd"), ("seahaven", 2, "3Ha 8Sd")],
)
def test_a_loss_is_judged_by_the_variants_rules(committed_db, ann, key, deal, loss):
    setup = Setup.from_deal(deal, variant(key))
    moves = [Move(word[:2], word[2], setup.variant) for word in loss.split()]
    game = play(start_practice(ann, setup, autoplay=True), [log.Hint(), *moves])
    verdict, undo = asyncio.run(check_winnable(game, replay(game).state))
    review = Api(ann).get(f"/games/{finish(game, [log.Resign()]).id}/review").json()
    assert (verdict, review["verdict"]) == ("unwinnable", "unwinnable")
    assert review["losing_move"] == len(moves) - undo + 1


@every_variant
def test_a_review_has_a_line_that_wins_the_variant(client, ann, setup):
    first = solvers_win(setup).moves[0]
    game = finish(start_practice(ann, setup, autoplay=True), [first, log.Resign()])
    # The second answer is read from the stored analysis.
    review, again = (Api(ann).get(f"/games/{game.id}/review").json() for _ in range(2))
    assert (review["verdict"], again) == ("winnable", review)
    board = setup.board
    for move in review["solver"]["moves"]:
        move = Move(move["card"], move["to"], setup.variant)
        board = take_turn(board, move, autoplay=review["solver"]["autoplay"]).board
    assert board.won
    for page in ("review", "solution", "verdict", "result"):
        assert client.get(f"/games/{game.id}/{page}").status_code == 200


@every_variant
def test_the_solvers_line_is_flagged_in_its_own_variant(committed_db, ann, setup):
    line = solvers_win(setup)
    game = finish(start_game(ann, SOLO, setup, autoplay=line.autoplay), line.moves)
    check_pending_wins()
    assert game.cheat_flags.get(kind="copied_line").params["percent"] == 100


def test_every_cell_counts_as_a_cell_when_lines_are_compared():
    board = Setup.from_deal(1, wide := variant("4x10")).board
    card = board.columns[0][-1]
    to_m, to_a, to_2 = (step_of(board, Move(card, to, wide)) for to in "ma2")
    assert to_m == to_a != to_2


def test_another_variant_on_a_dailys_number_gets_neither_its_par_nor_its_ghosts(
    client, ann, bob, later
):
    par_line = notation.write_solution(solvers_win(Setup.from_deal(DEAL)), DEAL)
    Daily.objects.filter(pk=known_daily().pk).update(par=31, par_line=par_line)
    later(3 * 24 * 60 * 60)
    classic = finish(practice(bob), WIN)
    setup = Setup.from_deal(DEAL, variant("10x4"))
    game = start_practice(ann, setup, autoplay=True)
    assert Api(ann).get(f"/games/{game.id}/ghosts").json() == []
    finish(game, [log.Resign()])
    panel = client.get(f"/games/{game.id}/result").context
    assert (panel["par"], panel["rival"]) == (None, None)
    assert client.get(f"/games/{classic.id}/result").context["par"] == 31
    assert client.get(f"/games/{game.id}/review").context["solver_line"].start == setup.board
