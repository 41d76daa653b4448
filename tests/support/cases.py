"""The worked cases, and a known win and a known loss for tests that need one."""

import json

from games import log, notation
from games.rules import Move
from tests.support.programs import ROOT


def _read(name):
    return [json.loads(line) for line in (ROOT / "tests/cases" / name).read_text().splitlines()]


def _kept_moves(case):
    moves = []
    for step in case["steps"]:
        if "undo" in step:
            moves.pop()
        elif "refused" not in step:
            moves.append(Move(step["card"], step["to"]))
    return moves


DEALS = _read("deals.jsonl")
GAMES = _read("games.jsonl")
TYPED_NUMBERS = [case for case in _read("typed.jsonl") if "number" in case]
TYPED_VARIANTS = [case for case in _read("typed.jsonl") if "variant" in case]
POSITIONS = [
    case | {"board": notation.read_board(case["board"])} for case in _read("positions.jsonl")
]
SHORTEST = [
    case | {"board": notation.read_board(case["board"])} for case in _read("shortest.jsonl")
]

_WITH_AUTOPLAY = next(case for case in GAMES if case["autoplay"])
DEAL = _WITH_AUTOPLAY["deal"]
WIN = _kept_moves(_WITH_AUTOPLAY)

HARD_DEAL = 1941
LOSS = [Move(word[:2], word[2]) for word in ["KHa", "5C5", "7Hb", "TDd", "3D2", "6C6", "3Hc"]]
LOSING_MOVE = 4


def states(actions, state=None, ms_each=1000):
    """The state after each action, the first state included."""
    steps = [state or log.start("game", DEAL)]
    for action in actions:
        last = steps[-1]
        steps.append(log.decide(last, action, last.at_ms + ms_each, f"m{last.seq + 1}"))
    return steps


def exported(actions):
    """A log as it would come out of a file."""
    steps = states(actions)
    return json.loads(json.dumps(log.export(steps[-1], [step.event for step in steps])))


BOARDS = [state.board for state in states(WIN)]
