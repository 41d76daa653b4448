"""Boards drawn as text."""

from dataclasses import replace

from games import log, rules, solver
from games.log.state import Position
from games.rules import DECK, FREECELL, SUITS, Board, Card, IllegalMove, Move, play
from tests.support.cases import GAMES

_FILLERS = ["KS", "KH", "KD", "KC", "QS", "QH", "QD", "QC"]


def board(*columns, cells="- - - -", home=""):
    """Part of a deck. `""` is an empty column; those not given hold one card that is in nobody's
    way. `home` names the top cards."""
    tops = {Card(name).suit: Card(name).rank for name in home.split()}
    ranks = tuple(tops.get(suit, 0) for suit in range(len(SUITS)))
    held = tuple(None if name == "-" else Card(name) for name in cells.split())
    drawn = [tuple(map(Card, column.split())) for column in columns]
    used = cards_on(Board(tuple(drawn), held, ranks))
    assert len(used) == len(set(used)), "a card is on this board twice"
    assert len(held) == FREECELL.cells
    spare = [(Card(name),) for name in _FILLERS if name not in used]
    filled = tuple([*drawn, *spare][: FREECELL.columns])
    assert len(filled) == FREECELL.columns
    return Board(filled, held, ranks)


def cards_on(position):
    at_home = [card for card in DECK if card.rank <= position.home[card.suit]]
    in_columns = [card for column in position.columns for card in column]
    return in_columns + [card for card in position.cells if card] + at_home


def game_at(position, autoplay=True):
    started = log.start("game", 1, autoplay=autoplay)
    begun = Position(position, best_home=position.cards_home)
    return replace(started, layout=position, position=begun)


def refusal(position, card, to):
    try:
        play(position, Move(card, to, position.variant))
    except IllegalMove as error:
        return error
    return None


def legal_moves(position):
    variant = position.variant
    return [
        Move(card, to, variant)
        for card in cards_on(position)
        for to in variant.places
        if not refusal(position, card, to)
    ]


def midgame_boards():
    for case in GAMES:
        boards = [rules.deal(case["deal"])]
        for step in case["steps"]:
            if "undo" in step:
                boards.pop()
            elif "auto" in step:
                move = Move(step["card"], step["to"])
                boards.append(rules.take_turn(boards[-1], move, autoplay=case["autoplay"]).board)
        yield from boards[3::4]


def random_line(chance, start, length, autoplay):
    """Legal moves at random, take-backs among them."""
    position, moves = start, []
    while len(moves) < length and not position.won and (options := legal_moves(position)):
        moves.append(chance.choice(options))
        position = rules.take_turn(position, moves[-1], autoplay=autoplay).board
    return rules.Line(start, tuple(moves), autoplay)


def winning_moves(state):
    """For the deal in a `state` frame."""
    columns = tuple(tuple(map(Card, column)) for column in state["layout"])
    return solver.solve(Board(columns, (None,) * 4, (0,) * 4)).line.moves


def disguised(position, suits="HSCD"):
    """With its columns and cells in reverse order, and these suits in place of C, D, H and S."""

    def swapped(card):
        return card and Card(card[0] + suits[card.suit])

    columns = tuple(tuple(map(swapped, column)) for column in position.columns[::-1])
    home = tuple(position.home[suits.index(suit)] for suit in SUITS)
    return Board(columns, tuple(map(swapped, position.cells[::-1])), home, position.variant)
