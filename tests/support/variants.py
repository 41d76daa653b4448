"""The variants by short names, and worked games of them."""

import json

from games.rules import Move
from games.rules import find_variant as variant
from games.rules.variants import BAKERS, EIGHT_OFF, SEAHAVEN
from tests.support.programs import ROOT

__all__ = ["BAKERS", "EIGHT_OFF", "SEAHAVEN", "VARIANT_GAMES", "case_id", "variant", "worked_win"]

VARIANT_GAMES = [
    case | {"variant": variant(case["variant"])}
    for case in map(json.loads, (ROOT / "tests/cases/variants.jsonl").read_text().splitlines())
]


def case_id(case):
    return f"{case['variant'].key}-{case['deal']}"


def worked_win(key):
    """The first worked game of a variant, and its moves without the refused and undone ones."""
    case = next(case for case in VARIANT_GAMES if case["variant"].key == key)
    moves = []
    for step in case["steps"]:
        if "undo" in step:
            moves.pop()
        elif "refused" not in step:
            moves.append(Move(step["card"], step["to"], case["variant"]))
    return case, moves
