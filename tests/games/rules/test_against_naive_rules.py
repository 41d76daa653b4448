"""Every card and every place, in mid-game positions, against the second statement of the rules."""

from collections import Counter

from games import rules
from games.rules import DECK, FREECELL, Move
from tests.support import naive_rules
from tests.support.boards import midgame_boards, refusal

BOARDS = list(midgame_boards())


def test_fits():
    for card in DECK:
        for other in DECK:
            assert FREECELL.fits(card, other) == naive_rules.lies_on(card, other)


def test_goes_home_is_safe_and_how_many_can_move():
    assert len(BOARDS) * len(DECK) >= 10_000
    for board in BOARDS:
        naive = naive_rules.Table(board)
        assert rules.run_limit(board) == naive.room()
        for column in naive.empty("12345678"):
            assert rules.run_limit(board, to_empty_column=True) == naive.room(column)
        for card in DECK:
            assert board.goes_home(card) == naive.goes_home(card)
            assert rules.is_safe(board, card) == naive.is_safe(card)


def test_the_same_moves_are_allowed_and_every_run_can_go_card_by_card():
    seen = Counter()
    for board in BOARDS:
        naive = naive_rules.Table(board)
        for card in DECK:
            for to in FREECELL.places:
                refused = refusal(board, card, to)
                assert (refused is None) == naive.allows(card, to), (board, card, to)
                seen[refused.code if refused else "allowed"] += 1
                if refused is None and (size := len(board.find(card)[1])) > 1:
                    slowly = naive_rules.Table(board)
                    slowly.move_card_by_card(card, to)
                    at_once = naive_rules.Table(rules.play(board, Move(card, to)))
                    assert slowly.piles == at_once.piles
                    seen["through columns" if size > len(naive.empty("abcd")) + 1 else "run"] += 1
    assert len(seen) == 8
    assert min(seen.values()) >= 50, seen
