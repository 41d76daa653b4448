import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import DECK, LAST_DEAL, Card, Malformed, Move, deal, parse_deal_number
from tests.support.boards import cards_on
from tests.support.cases import DEALS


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


@pytest.mark.parametrize("text", ["11982", "#11982", " # 11,982\n", "011982"])
def test_a_deal_number_as_people_type_it(text):
    assert parse_deal_number(text) == 11982


@pytest.mark.parametrize("text", ["", "1,2", "11.982", "1_000", "-1", "1e3", "²", "9" * 5000])
def test_an_unclear_number_is_not_guessed_at(text):
    with pytest.raises(Malformed, match="is not a deal"):
        parse_deal_number(text)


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
