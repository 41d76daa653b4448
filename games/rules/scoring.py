"""The score."""

from typing import NamedTuple

POINTS_A_CARD = 20
WIN_POINTS = 600
FULL_BONUS = 500


class ScoreParts(NamedTuple):
    cards: int
    win: int = 0
    bonus: int = 0


def score(*, best_home: int, won: bool, moves: int, time_ms: int) -> int:
    """`best_home` is a high-water mark, so sending a card home twice pays once."""
    return sum(score_parts(best_home=best_home, won=won, moves=moves, time_ms=time_ms))


def score_parts(*, best_home: int, won: bool, moves: int, time_ms: int) -> ScoreParts:
    cards = POINTS_A_CARD * best_home
    if not won:
        return ScoreParts(cards)
    return ScoreParts(cards, WIN_POINTS, max(0, FULL_BONUS - 2 * moves - time_ms // 1000))
