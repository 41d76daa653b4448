"""Variants that the product does not register, and worked games of them."""

import json

from games.rules import Variant
from tests.support.programs import ROOT

BAKERS = Variant("bakers", "Baker's Game", builds_in_suit=True)
EIGHT_OFF = Variant(
    "eight-off",
    "Eight Off",
    cells=8,
    builds_in_suit=True,
    kings_only=True,
    dealt_to_cells=("a", "c", "e", "g"),
)
SEAHAVEN = Variant(
    "seahaven",
    "Seahaven Towers",
    columns=10,
    builds_in_suit=True,
    kings_only=True,
    dealt_to_cells=("b", "c"),
)


def variant(key):
    """A named one, or FreeCell of another size, such as 8x2."""
    for named in (BAKERS, EIGHT_OFF, SEAHAVEN):
        if named.key == key:
            return named
    return Variant(key, key, *map(int, key.split("x")))


VARIANT_GAMES = [
    case | {"variant": variant(case["variant"])}
    for case in map(json.loads, (ROOT / "tests/cases/variants.jsonl").read_text().splitlines())
]


def case_id(case):
    return f"{case['variant'].key}-{case['deal']}"
