import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import (
    DECK,
    LAST_DEAL,
    Card,
    Malformed,
    Move,
    deal,
    find_variant,
    parse_deal_number,
)
from tests.support.boards import cards_on
from tests.support.cases import DEALS, TYPED_NUMBERS, TYPED_VARIANTS


@pytest.mark.parametrize("case", DEALS, ids=lambda case: case["deal"])
def test_worked_deals(case):
    assert [" ".join(column) for column in deal(case["deal"]).columns] == case["columns"]


@given(st.integers(1, LAST_DEAL))
def test_every_deal_is_the_whole_deck(number):
    board = deal(number)
    assert sorted(cards_on(board)) == sorted(DECK)
    assert [len(column) for column in board.columns] == [7, 7, 7, 7, 6, 6, 6, 6]


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL + 1, 1.0, True, "1", None])
def test_other_numbers_are_not_deals(number):
    with pytest.raises(Malformed, match="numbered 1 to 8,589,934,591"):
        deal(number)


CAUSES = {
    "digits": "write it in digits",
    "separators": "mixes separators",
    "grouping": "not grouped in thousands",
    "range": "numbered 1 to",
}


@pytest.mark.parametrize("case", [*TYPED_NUMBERS, {"number": "9" * 5000, "fault": "range"}])
def test_a_typed_number_is_read_or_refused_by_its_cause(case):
    if "deal" in case:
        assert parse_deal_number(case["number"]) == case["deal"]
    else:
        with pytest.raises(Malformed, match=f"is not a deal.*{CAUSES[case['fault']]}"):
            parse_deal_number(case["number"])


@pytest.mark.parametrize("case", TYPED_VARIANTS, ids=lambda case: case["variant"])
def test_a_typed_variant_is_read_or_refused(case):
    if case["key"]:
        assert find_variant(case["variant"]).key == case["key"]
    else:
        with pytest.raises(Malformed, match="is not a variant"):
            find_variant(case["variant"])


@pytest.mark.parametrize(
    ("card", "to"), [("1H", "1"), ("th", "1"), ([], "1"), ("TH", "12"), ("TH", 1)]
)
def test_unknown_cards_and_places_are_malformed(card, to):
    with pytest.raises(Malformed):
        Move(card, to)


def test_values_can_be_copied_and_cross_a_process_boundary():
    values = [Card("TH"), Move("TH", "h"), deal(1)]
    assert pickle.loads(pickle.dumps(values)) == copy.deepcopy(values) == values
    assert pickle.loads(pickle.dumps(Card("TH"))) is Card("TH")
    assert pickle.loads(pickle.dumps(Malformed("why"))).message == "why"
