"""A puzzle's answers are the solver's, so none may be about a deal that is in ranked play.

A puzzle from a player's game is withheld from everyone whenever its deal is. That can happen after
it was mined, if the same number is drawn for a ranked game.
"""

from games.puzzles.models import Puzzle
from games.refusal import Refusal, gettext_noop
from games.seals import sealed_to_anyone


def is_withheld(puzzle: Puzzle) -> bool:
    return puzzle.deal is not None and bool(sealed_to_anyone([puzzle.deal]))


def require_not_withheld(puzzle: Puzzle) -> None:
    if is_withheld(puzzle):
        raise Refusal("sealed", gettext_noop("This puzzle is sealed for now — try another one"))
