"""The browser's rules against the cases that the Python rules pass."""

import json
import random
from dataclasses import replace
from itertools import chain

import pytest

from games import log
from games.refusal import Refusal
from games.rules import DECK, FREECELL, Move, all_variants, deal, find_variant
from tests.support.boards import midgame_boards, random_line, refusal
from tests.support.cases import DEALS, GAMES, TYPED_NUMBERS, TYPED_VARIANTS, WIN, states
from tests.support.scripts import as_json, import_modules
from tests.support.variants import VARIANT_GAMES

PLAY = """([variant, {deal, autoplay, steps}]) => {
    let game = js.newGame(js.startingBoard({variant, deal}), autoplay);
    const played = steps.map(({undo, card, to}) => {
        const fact = js.decide(game, undo ? {type: "undo"} : {type: "move", card, to});
        if (!fact.code) game = js.apply(game, fact);
        const outcome = fact.code ? {refused: fact.code} : {auto: fact.auto};
        const {board, moves, bestHome} = game.position;
        const stats = {moves, cards_home: js.cardsHome(board), best_home: bestHome};
        return {...(undo ? {undo} : {card, to, ...outcome}), ...stats};
    });
    return {deal, autoplay, steps: played, score_at_100_s: js.score(game, 100000)};
}"""

PROBE = """([board, cards]) => JSON.stringify(cards
    .flatMap((card) => js.placesOf(board.variant).map((to) => js.whyNot(board, card, to)))
    .map((why) => why && {code: why.code, message: why.message}))"""

STRICT = """([board, actions]) => actions
    .map((action) => js.decide(js.newGame(board, true, true), action))
    .map(({code, message}) => code ? [code, message] : null)"""


@pytest.fixture
def page(visit, shared_site):
    page = visit(shared_site.url)
    rules = (
        f"rules/{name}" for name in ["board", "endgame", "game", "moves", "setups", "variants"]
    )
    import_modules(page, "variants", *rules)
    return page


def test_the_browser_knows_every_variant_as_the_server_does(page):
    variants = [variant.as_json() for variant in all_variants()]
    assert page.evaluate("(all) => all.map(({key}) => js.findVariant(key))", variants) == variants
    assert page.evaluate("js.findVariant()") == FREECELL.as_json()


def test_typed_numbers_and_variants_are_read_as_the_server_reads_them(page):
    import_modules(page, "rules/deal-numbers")
    for case in TYPED_NUMBERS:
        read = page.evaluate("(text) => js.parseDealNumber(text)", case["number"])
        assert {"number": case["number"], **read} == case
    keys = {variant.key for variant in all_variants()}
    names = [{"variant": variant.name, "key": variant.key} for variant in all_variants()]
    for case in TYPED_VARIANTS + names:
        key = page.evaluate("(text) => js.keyOfVariant(text)", case["variant"])
        assert (key if key in keys else None) == case["key"]


def test_worked_deals(page):
    start = "(deal) => js.startingBoard({variant: js.findVariant(), deal}).columns"
    for case in DEALS:
        columns = page.evaluate(start, case["deal"])
        assert [" ".join(column) for column in columns] == case["columns"]


def test_worked_games(page):
    for case in GAMES:
        assert page.evaluate(PLAY, [FREECELL.as_json(), case]) == case


def test_worked_games_of_other_variants(page):
    for case in VARIANT_GAMES:
        game = dict(case)
        variant, board = game.pop("variant").as_json(), game.pop("board")
        setup = {"variant": variant, "deal": case["deal"]}
        start = page.evaluate("(setup) => js.startingBoard(setup)", setup)
        assert (start["columns"], start["cells"]) == (board["columns"], board["cells"])
        assert page.evaluate(PLAY, [variant, game]) == game


def test_both_languages_refuse_the_same_moves_in_the_same_words(page):
    boards = list(midgame_boards())[::7]
    for case in VARIANT_GAMES:
        start = deal(case["deal"], case["variant"])
        boards.append(random_line(random.Random(1), start, 8, autoplay=True).boards()[-1])
    for board in boards:
        refusals = [refusal(board, card, to) for card in DECK for to in board.variant.places]
        expected = [why and {"code": why.code, "message": why.message} for why in refusals]
        assert json.loads(page.evaluate(PROBE, [as_json(board), list(map(str, DECK))])) == expected


def test_both_languages_refuse_the_same_actions_in_a_strict_game(page):
    state = replace(states(WIN[:-5])[-1], strict=True)
    moves = [Move(card, to) for card in DECK for to in ["1", "a", "h"]]
    actions = {
        log.Undo(): {"type": "undo"},
        log.Restart(): {"type": "restart"},
        log.Hint(): {"type": "hint"},
    } | {move: {"type": "move", "card": move.card, "to": move.to} for move in moves}

    def refused(action):
        try:
            log.decide(state, action, state.at_ms)
        except Refusal as why:
            return [why.code, why.message]

    expected = list(map(refused, actions))
    assert ["no_undo", "In a strict game, a card that is home stays there"] in expected
    asked = json.loads(json.dumps([as_json(state.board), list(actions.values())]))
    assert page.evaluate(STRICT, asked) == expected


def test_a_dead_end_ignores_moving_a_whole_column_and_when_strict_a_take_back(page):
    def has_move(key, ends, home, may_take_back):
        """Each column ends in the given cards. The rest fill the cells and the first column."""
        variant, ends = find_variant(key), [end.split() for end in ends]
        rest = [str(card) for card in DECK if card.rank > home[card.suit]]
        rest = [card for card in rest if card not in chain(*ends)]
        cells = [f"5{suit}" for suit in "CDHS"[: variant.cells]]
        ends[0][:0] = [card for card in rest if card not in cells]
        columns = ends + [[]] * (variant.columns - len(ends))
        board = {"variant": variant.as_json(), "columns": columns, "cells": cells, "home": home}
        return page.evaluate("(given) => js.hasLegalMove(...given)", [board, may_take_back])

    assert not has_move("seahaven", ["9C", "KS"], [0, 0, 0, 0], may_take_back=True)
    assert has_move("seahaven", ["9C", "9H KS"], [0, 0, 0, 0], may_take_back=True)
    only_a_take_back = "4x0", ["9C", "9S", "9H", "2H"], [1, 0, 0, 0]
    assert has_move(*only_a_take_back, may_take_back=True)
    assert not has_move(*only_a_take_back, may_take_back=False)
