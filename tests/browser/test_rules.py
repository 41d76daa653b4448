"""The browser's rules and table against the cases that the Python rules pass."""

import json
import random

import pytest

from games.rules import DECK, FREECELL, Line, Move, Variant, deal
from tests.support.boards import midgame_boards, random_line, refusal
from tests.support.cases import DEALS, GAMES
from tests.support.scripts import add_table_root, as_json, import_modules
from tests.support.table import boxes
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


@pytest.fixture
def page(visit, shared_site):
    page = visit(shared_site.url)
    rules = (f"rules/{name}" for name in ["board", "game", "moves", "setups", "variants"])
    import_modules(page, "variants", "table/table", *rules)
    return page


def test_classic_freecell_comes_from_the_server(page):
    assert page.evaluate("js.findVariant()") == FREECELL.as_json()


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


@pytest.mark.parametrize(("columns", "cells"), [(10, 2), (4, 8)])
def test_a_table_draws_a_board_of_another_size(page, columns, cells):
    variant = Variant("other", "Other", columns, cells)
    start = deal(3, variant)
    to_last_cell = Move(start.columns[-1][-1], variant.cell_places[-1], variant)
    board = Line(start, (to_last_cell,), autoplay=False).boards()[-1]
    add_table_root(page)
    page.evaluate("(board) => new js.Table(root, js.findVariant()).show(board)", as_json(board))

    places, cards = boxes(page, "#table [data-place]"), boxes(page, "#table [data-card]")
    assert [box["place"] for box in places] == [
        *variant.cell_places,
        *"hhhh",
        *variant.column_places,
    ]

    def lying_on(place):
        return tuple(
            card["card"]
            for card in sorted(cards, key=lambda card: card["y"])
            if card["x"] == place["x"] and place["y"] <= card["y"] < place["bottom"]
        )

    in_cells = [(card,) if card else () for card in board.cells]
    assert list(map(lying_on, places)) == [*in_cells, (), (), (), (), *board.columns]
    [table] = boxes(page, "#table")
    for box in places + cards:
        assert table["left"] <= box["left"] < box["right"] <= table["right"]
        assert box["bottom"] <= table["bottom"]
