"""The points of the monthly table of dailies."""

from calendar import monthrange
from datetime import date

POINTS_FOR_A_WIN = 20
POINTS_FOR_PLACING = 80
WORST_DAYS_DROPPED = 5


def day_points(rank: int, winners: int) -> int:
    """100 for the day's fastest win, falling evenly to 20 for the slowest."""
    if winners == 1:
        return POINTS_FOR_A_WIN + POINTS_FOR_PLACING
    return POINTS_FOR_A_WIN + POINTS_FOR_PLACING * (winners - rank) // (winners - 1)


def percentile_of_points(points: int) -> float:
    """The percentile that earned them, to within 1.25, on a day with several winners."""
    return 100 * (points - POINTS_FOR_A_WIN) / POINTS_FOR_PLACING


def days_counted(month: date) -> int:
    """How many of a player's best days count toward the month."""
    return monthrange(month.year, month.month)[1] - WORST_DAYS_DROPPED
