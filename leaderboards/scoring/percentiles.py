"""A rank as a share of its board."""


def percentile(rank: int, total: int) -> int | None:
    """How many in a hundred of the other entries are behind, rounded down. None if alone."""
    return 100 * max(0, total - rank) // (total - 1) if total > 1 else None
