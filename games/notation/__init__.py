"""The texts that FreeCell players exchange: boards, and solutions in standard notation."""

from games.notation.boards import (
    MAX_BOARD_BYTES,
    read_board,
    read_deal_or_board,
    read_setup,
    read_variant,
    write_board,
)
from games.notation.checking import Check, check, read_line
from games.notation.moves import BareMove, Interpretation
from games.notation.solutions import MAX_SOLUTIONS_BYTES, Solution, read_solutions, write_solution

__all__ = [
    "MAX_BOARD_BYTES",
    "MAX_SOLUTIONS_BYTES",
    "BareMove",
    "Check",
    "Interpretation",
    "Solution",
    "check",
    "read_board",
    "read_deal_or_board",
    "read_line",
    "read_setup",
    "read_solutions",
    "read_variant",
    "write_board",
    "write_solution",
]
