"""Proved-shortest lines, against searches that know only the rules and have no lower bound."""

import random

import pytest

from games.rules import DECK, Board, Card, Line, Malformed, deal, take_turn
from games.solver import (
    Verdict,
    distinct_moves,
    fewest_moves_bound,
    shortest,
    solve,
    win_within,
)
from games.solver.compiled import kernel
from games.solver.searches import Ruleset, moves_of
from tests.support.boards import board
from tests.support.cases import SHORTEST
from tests.support.variants import variant

KEYS = ["freecell", "8x1", "4x0", "4x2", "5x1", "6x0", "bakers", "eight-off", "seahaven"]


def ending(chance, key, cards):
    """The last cards of a game, shuffled into a few columns. Auto-play has not run."""
    rules, home = variant(key), [13] * 4
    for _ in range(cards):
        home[chance.choice([suit for suit in range(4) if home[suit]])] -= 1
    left = [card for card in DECK if card.rank > home[card.suit]]
    chance.shuffle(left)
    cells = [left.pop() if chance.random() < 0.3 else None for _ in range(rules.cells)]
    columns, used = [[] for _ in range(rules.columns)], chance.randint(2, 4)
    for card in left:
        runs = [column for column in columns if column and rules.fits(card, column[-1])]
        chance.choice(runs if runs and chance.random() < 0.7 else columns[:used]).append(card)
    return Board(tuple(map(tuple, columns)), tuple(cells), tuple(home), rules)


def fewest_by_the_rules(start, max_moves):
    level, seen = [start], set()
    for depth in range(1, max_moves + 1):
        after = (take_turn(one, move).board for one in level for move in distinct_moves(one))
        level = []
        for position in after:
            if position.won:
                return depth
            if (key := (frozenset(position.columns), frozenset(position.cells))) not in seen:
                seen.add(key)
                level.append(position)
    return None


def fewest_by_the_kernel(start, max_moves):
    """The same search, much faster. test_moves.py shows that it has the rules' moves."""
    moves, seen, done = moves_of(start, Ruleset.WITH_TAKE_BACKS), kernel.Table(), 0
    seen.add(moves.position, 0, 0)
    for depth in range(1, max_moves + 1):
        level, done = range(done, seen.size), seen.size
        for index in level:
            seen.load(index, moves.position)
            for number in range(moves.generate()):
                moves.play(number)
                if moves.position.is_won():
                    return depth
                seen.add(moves.position, 0, 0)
                moves.undo()
    return None


def check_against(fewest, max_moves, start):
    """`fewest` is None if a win takes more than `max_moves`."""
    within = win_within(start, max_moves)
    if fewest is None:
        assert (within.verdict, within.line) == (Verdict.UNWINNABLE, None)
        return
    assert 1 <= fewest_moves_bound(start) <= fewest
    assert win_within(start, fewest - 1).verdict is Verdict.UNWINNABLE
    for answer in (within, shortest(start)):
        assert (len(answer.line.moves), answer.optimal) == (fewest, True)
        assert Line(start, answer.line.moves).boards()[-1].won


@pytest.mark.parametrize("case", SHORTEST, ids=lambda case: case["fewest"])
def test_the_worked_cases(case):
    check_against(case["fewest"], 10, case["board"])


@pytest.mark.parametrize("key", KEYS)
def test_against_breadth_first_search_by_the_rules(key):
    chance = random.Random(key)
    for _ in range(3):
        start = ending(chance, key, cards=8)
        check_against(fewest_by_the_rules(start, 3), 3, start)


@pytest.mark.parametrize("key", KEYS)
def test_against_deeper_breadth_first_search(key):
    chance, lengths = random.Random(key), set()
    for _ in range(25):
        start = ending(chance, key, cards=chance.randint(8, 13))
        lengths.add(fewest := fewest_by_the_kernel(start, 5))
        check_against(fewest, 5, start)
    assert len(lengths) >= 4


@pytest.mark.parametrize(
    ("columns", "home", "bound"),
    [
        pytest.param(["QS KS", "KH", "KD", "KC"], "QC QD QH JS", 1, id="above its own suit"),
        pytest.param(
            ["TS KS QH", "KH QS JS", "KD", "KC"], "QC QD JH 9S", 1, id="a run is one move"
        ),
        pytest.param(["JS KS KH", "QS", "KD", "KC"], "QC QD QH TS", 2, id="above the other colour"),
        pytest.param(["JS KS KC", "QS", "KD QD", "KH"], "QC JD QH TS", 2, id="above its twin"),
        pytest.param(["JS KC", "QS KS", "KD", "KH"], "QC QD QH TS", 1, id="which holds nothing up"),
    ],
)
def test_what_the_bound_counts(columns, home, bound):
    start = board(*columns, "", "", "", "", home=home)
    assert fewest_moves_bound(start) == bound == fewest_by_the_kernel(start, bound)


def test_the_bound_never_exceeds_what_is_left_of_a_whole_win():
    for number in range(1, 6):
        boards = shortest(deal(number), budget=5000).line.boards()
        for left, position in enumerate(reversed(boards)):
            assert fewest_moves_bound(position) <= left
        assert fewest_moves_bound(boards[0]) >= 25


def test_a_line_is_optimal_only_once_the_budget_allows_the_proof():
    start = deal(8)
    proof = shortest(start)
    assert proof.optimal
    assert proof == shortest(start)
    first = solve(start)
    for budget in (first.positions, first.positions + 30, proof.positions // 2):
        answer = shortest(start, budget=budget)
        assert (answer.verdict, answer.optimal) == (Verdict.WINNABLE, False)
        assert answer.positions <= budget
    assert win_within(start, len(proof.line.moves), budget=5).verdict is Verdict.UNKNOWN


def test_the_shortest_win_may_take_a_card_back():
    columns = "QC", "8S KS QH JC 9C", "TC JS 9S KC KH TS", "QS", ""
    piles = tuple(tuple(map(Card, column.split())) for column in columns)
    start = Board(piles, (None,), (8, 13, 11, 7), variant("5x1"))
    check_against(fewest_by_the_kernel(start, 6), 6, start)
    moves = shortest(start).line.moves
    assert (len(moves), moves[0].card) == (6, "JH")


def test_boards_that_are_won_lost_or_not_a_deck():
    won = board(*[""] * 8, home="KC KD KH KS")
    for answer in (shortest(won), win_within(won, 0)):
        assert (answer.line, answer.optimal) == (Line(won, ()), True)
    lost = shortest(deal(781948))
    assert (lost.verdict, lost.line, lost.optimal) == (Verdict.UNWINNABLE, None, False)
    for search in (shortest, fewest_moves_bound, lambda start: win_within(start, 3)):
        with pytest.raises(Malformed):
            search(board("KS"))
