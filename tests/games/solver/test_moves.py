"""The search has its own move generator. A proof is only as good as its match with the rules."""

import random

import pytest

from games.rules import DECK, FREECELL, Board, play, take_turn
from games.solver.moves import successors
from games.solver.positions import CARDS, position_of
from games.solver.rulesets import complete, forward, with_take_backs
from tests.support.boards import board, legal_moves, midgame_boards, random_line
from tests.support.cases import POSITIONS

COMPLETE, FORWARD = complete(FREECELL), forward(FREECELL)
WITH_TAKE_BACKS = with_take_backs(FREECELL)
_chance = random.Random(1)
STARTS = [*list(midgame_boards())[::12], *(case["board"] for case in POSITIONS)]
BOARDS = [random_line(_chance, start, 2, autoplay=False).boards()[-1] for start in STARTS]


def key(position):
    return position_of(position)[0]


def reached(position, ruleset):
    start = position_of(position)
    return {found[0] for found in successors(start, ruleset, {start[0]})}


def never_needed(card, home):
    """Stated from the definition: all that could ever come to lie on the card is home."""
    fitting = [other for other in DECK if other.fits_on(card) and other.rank > 1]
    return all(other.rank <= home[other.suit] and never_needed(other, home) for other in fitting)


def test_every_legal_move_is_tried_but_for_taking_back_a_card_that_is_never_needed():
    no_autoplay = COMPLETE._replace(safe=lambda home: b"")
    for position in BOARDS:
        found = reached(position, no_autoplay) | {key(position)}
        after = {move: key(play(position, move)) for move in legal_moves(position)}
        assert found <= {*after.values(), key(position)}
        for move in after:
            if after[move] not in found:
                assert position.find(move.card)[0] == "h"
                assert never_needed(move.card, position.home)


def test_a_proof_sends_home_only_cards_that_are_never_needed():
    sent = 0
    for position in BOARDS:
        for code in COMPLETE.safe(position_of(position)[2]):
            sent += code in CARDS
            assert code not in CARDS or never_needed(CARDS[code], position.home)
    assert sent > 30


@pytest.mark.parametrize("ruleset", [FORWARD, WITH_TAKE_BACKS])
def test_its_autoplay_is_the_games(ruleset):
    for position in BOARDS:
        by_the_rules = {key(take_turn(position, move).board) for move in legal_moves(position)}
        assert reached(position, ruleset) <= by_the_rules


def test_the_key_ignores_the_order_of_places_and_nothing_else():
    for position in BOARDS:
        assert key(Board(position.columns[::-1], position.cells[::-1], position.home)) == key(
            position
        )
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
