"""The rules of FreeCell, as immutable values and pure functions."""

from games.refusal import Malformed
from games.rules.autoplay import Turn, is_safe, take_turn
from games.rules.board import Board
from games.rules.cards import DECK, SUITS, Card
from games.rules.deals import LAST_DEAL, UNWINNABLE_DEALS, deal, parse_deal_number
from games.rules.lines import Line
from games.rules.moves import IllegalMove, Move, play, run_limit
from games.rules.places import CELLS, COLUMNS, HOME, PLACES
from games.rules.scoring import score

__all__ = [
    "CELLS",
    "COLUMNS",
    "DECK",
    "HOME",
    "LAST_DEAL",
    "PLACES",
    "SUITS",
    "UNWINNABLE_DEALS",
    "Board",
    "Card",
    "IllegalMove",
    "Line",
    "Malformed",
    "Move",
    "Turn",
    "deal",
    "is_safe",
    "parse_deal_number",
    "play",
    "run_limit",
    "score",
    "take_turn",
]
