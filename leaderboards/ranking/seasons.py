"""The points of a month's season."""

from calendar import monthrange
from datetime import date

FOR_A_WIN = 20
FOR_PLACING = 80
DAYS_FORGIVEN = 5


def day_points(rank: int, winners: int) -> int:
    """100 for the day's quickest, falling evenly to 20 for its slowest winner."""
    if winners == 1:
        return FOR_A_WIN + FOR_PLACING
    return FOR_A_WIN + FOR_PLACING * (winners - rank) // (winners - 1)


def days_counted(month: date) -> int:
    """Only so many of a player's days count: the best ones."""
    return monthrange(month.year, month.month)[1] - DAYS_FORGIVEN
