"""The score."""

from typing import NamedTuple

POINTS_PER_CARD = 20
WIN_POINTS = 600
FULL_BONUS = 500


class ScoreParts(NamedTuple):
    cards: int
    win: int = 0
    bonus: int = 0


def score(*, best_home: int, won: bool, moves: int, time_ms: int) -> int:
    """`best_home` is the most cards that were ever home, so a card sent home twice counts once."""
    return sum(score_parts(best_home=best_home, won=won, moves=moves, time_ms=time_ms))


def score_parts(*, best_home: int, won: bool, moves: int, time_ms: int) -> ScoreParts:
    cards = POINTS_PER_CARD * best_home
    if not won:
        return ScoreParts(cards)
    return ScoreParts(cards, WIN_POINTS, max(0, FULL_BONUS - 2 * moves - time_ms // 1000))
