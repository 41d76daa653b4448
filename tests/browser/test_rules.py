"""The browser's rules against the cases that the Python rules pass."""

import json
from dataclasses import asdict

import pytest

from games.rules import DECK, PLACES
from tests.support.boards import midgame_boards, refusal
from tests.support.cases import DEALS, GAMES

LOAD = """async () => {
    const root = new URL("../rules/", document.querySelector("script[type=module]").src);
    const names = ["board", "deals", "game", "moves"];
    const modules = await Promise.all(names.map((name) => import(`${root}${name}.js`)));
    window.rules = Object.assign({}, ...modules);
}"""

PLAY = """({deal, autoplay, steps}) => {
    let game = rules.newGame(rules.deal(deal), autoplay);
    const played = steps.map(({undo, card, to}) => {
        const fact = rules.decide(game, undo ? {type: "undo"} : {type: "move", card, to});
        if (!fact.code) game = rules.apply(game, fact);
        const outcome = fact.code ? {refused: fact.code} : {auto: fact.auto};
        const {board, moves, bestHome} = game.position;
        const figures = {moves, cards_home: rules.cardsHome(board), best_home: bestHome};
        return {...(undo ? {undo} : {card, to, ...outcome}), ...figures};
    });
    return {deal, autoplay, steps: played, score_at_100_s: rules.score(game, 100000)};
}"""

PROBE = """([board, cards, places]) => JSON.stringify(
    cards.flatMap((card) => places.map((to) => rules.whyNot(board, card, to))))"""


@pytest.fixture
def page(visit, shared_site):
    page = visit(shared_site.url)
    page.evaluate(LOAD)
    return page


def test_worked_deals(page):
    for case in DEALS:
        columns = page.evaluate("(number) => rules.deal(number).columns", case["deal"])
        assert [" ".join(column) for column in columns] == case["columns"]


def test_worked_games(page):
    for case in GAMES:
        assert page.evaluate(PLAY, case) == case


def test_both_languages_refuse_the_same_moves_in_the_same_words(page):
    for board in list(midgame_boards())[::7]:
        refusals = [refusal(board, card, to) for card in DECK for to in PLACES]
        expected = [why and {"code": why.code, "message": why.message} for why in refusals]
        probe = json.loads(json.dumps([asdict(board), DECK, PLACES]))
        assert json.loads(page.evaluate(PROBE, probe)) == expected
