"""The score."""

POINTS_A_CARD = 20
WIN_POINTS = 600
FULL_BONUS = 500


def score(*, best_home: int, won: bool, moves: int, time_ms: int) -> int:
    """`best_home` is a high-water mark, so sending a card home twice pays once."""
    points = POINTS_A_CARD * best_home
    if won:
        points += WIN_POINTS + max(0, FULL_BONUS - 2 * moves - time_ms // 1000)
    return points
