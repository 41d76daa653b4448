"""The search has its own move generator. A proof is only as good as its match with the rules."""

import random
from dataclasses import replace
from functools import cache

import pytest

from games.rules import DECK, HOME, Board, Move, Variant, deal, play, take_turn
from games.solver import solve
from games.solver.compiled import kernel
from games.solver.kernel.positions import CODES
from games.solver.searches import Ruleset, moves_of, position_of
from tests.support.boards import board, legal_moves, midgame_boards, random_line, refusal
from tests.support.cases import POSITIONS
from tests.support.variants import variant


def along_a_win(rules, number):
    boards = solve(deal(number, rules)).line.boards()[:-1]
    return boards[:: len(boards) // 5]


_chance = random.Random(1)
STARTS = [
    *list(midgame_boards())[::24],
    *(case["board"] for case in POSITIONS),
    *along_a_win(variant("bakers"), 2),
    *along_a_win(variant("eight-off"), 1),
    *along_a_win(variant("seahaven"), 1),
    *along_a_win(variant("13x0"), 1),
    *along_a_win(variant("4x10"), 2),
    *along_a_win(Variant("kings", "Kings", cells=6, kings_only=True), 1),
]


@pytest.fixture(scope="module")
def boards():
    """Each with its legal moves. Auto-play has not run, and cards may have been taken back."""
    ends = [random_line(_chance, start, 2, autoplay=False).boards()[-1] for start in STARTS]
    return [(end, legal_moves(end)) for end in ends]


def key(position):
    return tuple(position_of(position).key)


def reached(position, ruleset):
    moves, keys = moves_of(position, ruleset), set()
    for number in range(moves.generate()):
        moves.play(number)
        keys.add(tuple(moves.position.key))
        moves.undo()
    assert tuple(moves.position.key) == key(position)
    return keys


@cache
def never_needed(card, home, rules):
    """Stated from the definition: all that could ever come to lie on the card is home."""
    fitting = [other for other in DECK if rules.fits(other, card) and other.rank > 1]
    return all(one.rank <= home[one.suit] and never_needed(one, home, rules) for one in fitting)


def settled(position):
    """With the cards home that are never needed, or that the rules would let come straight back."""
    for card in [*(column[-1] for column in position.columns if column), *position.cells]:
        if card and position.goes_home(card):
            after = play(position, Move(card, HOME))
            can_return = not refusal(after, card, position.find(card)[0])
            if can_return or never_needed(card, position.home, position.variant):
                return settled(after)
    return position


def reached_once_settled(position):
    """What a proof reaches by taking some cards back to where they lay, and then one move."""
    original = position_of(position)
    position = settled(position)
    moves, table = moves_of(position, Ruleset.COMPLETE), kernel.Table()
    table.add(moves.position, 0, 0)
    keys, index = {key(position)}, 0
    while index < table.size:
        table.load(index, moves.position)
        home = [moves.position.top(suit) for suit in range(4)]
        for number in range(moves.generate()):
            card, onto = divmod(moves.play(number), CODES)
            if card in home and onto == original.cards[original.places[card] - 1]:
                table.add(moves.position, 0, 0)
            keys.add(tuple(moves.position.key))
            moves.undo()
        index += 1
    return keys


def test_a_proof_misses_no_legal_move(boards):
    for position, moves in boards:
        found = reached_once_settled(position)
        assert {key(settled(play(position, move))) for move in moves} <= found


def test_a_proof_makes_only_legal_moves_and_sends_home_only_what_it_can_spare(boards):
    for position, moves in boards:
        after = [play(position, move) for move in moves]
        legal = {key(one if one.home < position.home else settled(one)) for one in after}
        assert reached(position, Ruleset.COMPLETE) <= legal


def test_its_autoplay_is_the_games_and_the_search_for_the_fewest_moves_misses_no_move(boards):
    for position, moves in boards:
        by_the_rules = {key(take_turn(position, move).board) for move in moves}
        assert reached(position, Ruleset.FORWARD) <= by_the_rules
        assert reached(position, Ruleset.WITH_TAKE_BACKS) == by_the_rules - {key(position)}


def test_the_key_ignores_the_order_of_places_and_nothing_else():
    for position in STARTS:
        mirrored = replace(position, columns=position.columns[::-1], cells=position.cells[::-1])
        assert key(mirrored) == key(position)
    rest = ["KH", "KD", "KC", "", "", ""]
    home = "QC QD QH JS"
    different = [
        board("KS QS", "", *rest, home=home),
        board("QS KS", "", *rest, home=home),
        board("KS", "QS", *rest, home=home),
        board("KS", "", *rest, cells="QS - - -", home=home),
        board("KS", "", *rest, home="QC QD QH QS"),
    ]
    assert len(set(map(key, different))) == len(different)


def test_a_column_can_hold_the_whole_deck():
    stacked = Board((DECK[::-1], (), (), ()), (), variant=variant("4x0"))
    assert len(solve(stacked).line.moves) == 1
