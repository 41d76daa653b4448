"""Signs that a game was not played by hand."""

QUICKEST_WIN_MS = 12_000


def is_too_quick(*, moves_made: int, time_ms: int, pace: float) -> bool:
    """`pace` is in moves a second, or 0 for no limit. It is over the whole game, undone moves
    included, so a burst of moves after a reconnect is no sign."""
    return pace > 0 and (time_ms < QUICKEST_WIN_MS or moves_made * 1000 > pace * time_ms)
