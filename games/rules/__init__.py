"""The rules of FreeCell and its variants, as immutable values and pure functions."""

# ruff: noqa: E402 (the compiled modules must be in place before the imports)

from games.compiled import RULES

RULES.replace_source()

from games.refusal import Malformed
from games.rules.autoplay import Turn, is_safe, take_turn
from games.rules.board import Board
from games.rules.cards import DECK, SUITS, Card
from games.rules.deal_numbers import LAST_DEAL, parse_deal_number
from games.rules.deals import UNWINNABLE_DEALS, deal
from games.rules.lines import Line
from games.rules.moves import IllegalMove, Move, play, run_limit
from games.rules.scoring import score
from games.rules.setups import Setup
from games.rules.variants import FREECELL, HOME, Variant, all_variants, find_variant

__all__ = [
    "DECK",
    "FREECELL",
    "HOME",
    "LAST_DEAL",
    "SUITS",
    "UNWINNABLE_DEALS",
    "Board",
    "Card",
    "IllegalMove",
    "Line",
    "Malformed",
    "Move",
    "Setup",
    "Turn",
    "Variant",
    "all_variants",
    "deal",
    "find_variant",
    "is_safe",
    "parse_deal_number",
    "play",
    "run_limit",
    "score",
    "take_turn",
]
