import json
import pickle

import pytest

from games.rules import (
    FREECELL,
    Board,
    Card,
    IllegalMove,
    Malformed,
    Move,
    Setup,
    Variant,
    all_variants,
    deal,
    find_variant,
    play,
)
from tests.support.boards import midgame_boards
from tests.support.variants import BAKERS, EIGHT_OFF, SEAHAVEN, VARIANT_GAMES, case_id, variant


@pytest.mark.parametrize("case", VARIANT_GAMES, ids=case_id)
def test_worked_deals(case):
    assert deal(case["deal"], case["variant"]).as_json() == case["board"]


def test_every_variant_is_found_by_its_key():
    assert find_variant("freecell") is find_variant("8x4") is FREECELL is deal(1).variant
    assert len(all_variants()) == 10 * 11 + 3
    assert [find_variant(each.key) for each in all_variants()] == all_variants()
    assert (find_variant("13x10").columns, find_variant("13x10").cell_places[-1]) == (13, "m")


@pytest.mark.parametrize("key", ["", "3x4", "14x4", "8x11", "08x2", "8x", "spider"])
def test_another_key_is_refused_with_the_choices(key):
    with pytest.raises(Malformed, match="seahaven, or columns and cells from 4x0 to 13x10"):
        find_variant(key)


def test_a_variant_is_a_value():
    assert pickle.loads(pickle.dumps(deal(1, SEAHAVEN))) == deal(1, SEAHAVEN)
    assert deal(1, BAKERS) != deal(1)
    assert json.loads(json.dumps(EIGHT_OFF.as_json())) == {
        "key": "eight-off",
        "name": "Eight Off",
        "columns": 8,
        "cells": 8,
        "builds_in_suit": True,
        "kings_only": True,
        "dealt_to_cells": ["a", "c", "e", "g"],
        "column_places": list("12345678"),
        "cell_places": list("abcdefgk"),
    }


@pytest.mark.parametrize(
    "fields", [{"columns": 3}, {"columns": 14}, {"cells": 11}, {"dealt_to_cells": ("e",)}]
)
def test_a_table_that_cannot_be_named_or_dealt_is_no_variant(fields):
    with pytest.raises(ValueError, match="A variant"):
        Variant("odd", "Odd", **fields)


def test_a_place_is_checked_against_the_variant_and_again_against_the_board():
    with pytest.raises(Malformed, match='write "1" to "8", "a" to "d", or "h" for home'):
        Move("6S", "10")
    with pytest.raises(Malformed, match="'10' is not a place"):
        play(deal(1), Move("6S", "10", SEAHAVEN))
    with pytest.raises(Malformed, match="write one of 1, 2, 3, 4, h"):
        play(deal(1, variant("4x0")), Move("6S", "a"))


@pytest.mark.parametrize(
    ("key", "card", "to", "message"),
    [
        ("bakers", "5H", "2", "The 5♥ needs the 6♥ or an empty column"),
        ("seahaven", "5H", "2", "The 5♥ needs the 6♥"),
        ("seahaven", "5H", "4", "Only a king can fill an empty column"),
        ("seahaven", "KC", "4", "Only 1 card can move at once — free a cell"),
        ("8x1", "5H", "a", "The only cell is taken — move its card out first"),
        ("8x2", "5H", "a", "All 2 cells are taken — move a card out of one first"),
    ],
)
def test_a_refusal_gives_the_variants_own_rule(key, card, to, message):
    rules = variant(key)
    columns = [["5H"], ["9S"], ["KC", "QC"], *[[]] * (rules.columns - 3)]
    cells = tuple(map(Card, ["2C", "2D", "2H", "2S"][: rules.cells]))
    board = Board(tuple(tuple(map(Card, column)) for column in columns), cells, variant=rules)
    with pytest.raises(IllegalMove) as refused:
        play(board, Move(card, to, rules))
    assert refused.value.message == message


def test_each_setup_has_its_own_key_and_comes_back_from_it():
    boards = {*list(midgame_boards())[::10], deal(617), deal(617, SEAHAVEN)}
    setups = [
        Setup.from_deal(617),
        Setup.from_deal(617, SEAHAVEN),
        *map(Setup.from_position, boards),
    ]
    assert [setup.key for setup in setups[:2]] == ["freecell:617", "seahaven:617"]
    assert [setup.board for setup in setups] == [deal(617), deal(617, SEAHAVEN), *boards]
    assert [Setup.from_key(setup.key) for setup in setups] == setups


def test_the_key_of_a_position_lists_its_columns_and_cells():
    board = Setup.from_key("freecell:KSQS--KH-------KD--").board
    assert (board.columns[:3], board.cells) == (
        (("KS", "QS"), (), ("KH",)),
        (None, "KD", None, None),
    )
    assert board.home == (13, 12, 12, 11)


@pytest.mark.parametrize(
    "key",
    [
        "617",
        "freecell:",
        "freecell:0",
        "freecell:0617",
        "freecell:QS-----------",
        "freecell:--------KSQS---",
        "freecell:" + "KS" * 20 + "-" * 11,
    ],
)
def test_other_text_is_no_key(key):
    with pytest.raises(Malformed):
        Setup.from_key(key)
