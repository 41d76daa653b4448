import random
from dataclasses import replace

import pytest

from games import rules
from games.rules import HOME, Line, Malformed, deal, take_turn
from games.solver import Difficulty, Verdict, measure_difficulty, shorten, solve, solving
from games.solver.searches import Outcome, Ruleset, best_first
from games.solver.weights import QUICK
from tests.support.boards import board, legal_moves, midgame_boards, random_line
from tests.support.cases import POSITIONS

QUICKLY_LOST = 781948


def wins(answer, start):
    return answer.line.start == start and answer.line.boards()[-1].won


def takes_back(line):
    steps = zip(line.boards(), line.moves, strict=False)
    return any(position.find(move.card)[0] == HOME for position, move in steps)


@pytest.mark.parametrize("number", [1, 617, 1941, 10692, 2**31 - 1, rules.LAST_DEAL])
def test_a_winnable_deal_comes_with_its_win(number):
    answer = solve(deal(number))
    assert answer.verdict is Verdict.WINNABLE
    assert wins(answer, deal(number))
    assert answer == solve(deal(number))


@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: case["verdict"])
def test_the_worked_positions(case):
    answer = solve(case["board"])
    assert answer.verdict == case["verdict"]
    if answer.verdict is Verdict.WINNABLE:
        assert wins(answer, case["board"])
        assert takes_back(answer.line) or not case.get("needs_take_back")
    else:
        assert answer.line is None


def test_a_lost_deal_is_proved_only_with_enough_budget():
    proof = solve(deal(QUICKLY_LOST))
    assert proof.verdict is Verdict.UNWINNABLE
    for budget in (0, 1, 500, proof.positions - 1):
        answer = solve(deal(QUICKLY_LOST), budget=budget)
        assert (answer.verdict, answer.line, answer.positions) == (Verdict.UNKNOWN, None, budget)


def test_a_line_that_the_rules_do_not_confirm_is_never_given(monkeypatch):
    win = best_first(deal(1), Ruleset.FORWARD, QUICK, 1000).win
    monkeypatch.setattr(solving, "best_first", lambda *_: Outcome(1, win[:-1]))
    with pytest.raises(AssertionError, match="disagree"):
        solve(deal(1))


def test_boards_at_which_autoplay_has_not_run_and_boards_after_take_backs():
    chance = random.Random(3)
    for start in list(midgame_boards())[::12]:
        position = random_line(chance, start, 3, autoplay=False).boards()[-1]
        answer = solve(position)
        assert answer.verdict is Verdict.UNWINNABLE or wins(answer, position)


def test_a_won_board_needs_no_move():
    won = board(*[""] * 8, home="KC KD KH KS")
    assert shorten(solve(won)).line == Line(won, ())


def test_what_it_calls_lost_the_rules_themselves_cannot_win():
    small = [
        case["board"]
        for case in POSITIONS
        if solve(case["board"], budget=12).verdict == "unwinnable"
    ]
    assert len(small) >= 3
    for start in small[:3]:
        seen, waiting = set(), [start]
        while waiting:
            position = waiting.pop()
            assert not position.won
            if (key := (frozenset(position.columns), frozenset(position.cells))) not in seen:
                seen.add(key)
                moves = legal_moves(position)
                waiting += [take_turn(position, move, autoplay=False).board for move in moves]


def test_shortening():
    first = solve(deal(1))
    short = shorten(first, width=40)
    assert wins(short, deal(1))
    assert len(short.line.moves) < len(first.line.moves)
    assert short.positions > first.positions
    assert shorten(short, width=1).line == short.line
    unknown = solve(deal(617), budget=1)
    assert shorten(unknown) == unknown


@pytest.mark.parametrize(
    "broken",
    [
        board("KS"),
        replace(deal(1), cells=(rules.Card("AS"), None, None, None)),
        replace(deal(1), home=(1, 0, 0, 0)),
        replace(deal(1), cells=(None, None)),
    ],
)
def test_a_board_that_is_not_the_deck_gets_no_verdict(broken):
    with pytest.raises(Malformed, match="each of the 52 cards once"):
        solve(broken)


def test_deals_that_players_know_as_easy_and_as_hard():
    assert measure_difficulty(deal(164)) is Difficulty.EASY
    assert measure_difficulty(deal(10692)) is Difficulty.VERY_HARD
