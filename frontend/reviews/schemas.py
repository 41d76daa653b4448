"""What the API says of where a game's time went."""

from typing_extensions import TypedDict

from games.log import timing as timings


class Think(TypedDict):
    """From `at_ms`, the player looked at the position after event `seq`, which `moves` led to."""

    seq: int
    moves: int
    at_ms: int
    spent_ms: int


class Timing(TypedDict):
    """`thinks` are the three longest. `undone_ms` is the time lost to the `undone` moves.

    It runs from each move that left the kept line to the undo that came back to it. Neither it nor
    a think includes any of `outage_ms`, in which the site was down.
    """

    thinks: list[Think]
    undone: int
    undone_ms: int
    outage_ms: int


class Split(TypedDict):
    """When this game and the other first had so many cards home, or null if one never had."""

    cards_home: int
    at_ms: int | None
    other_ms: int | None


def timing(found: timings.Timing) -> Timing:
    thinks = [
        Think(seq=seq, moves=moves, at_ms=at_ms, spent_ms=spent_ms)
        for seq, moves, at_ms, spent_ms in found.thinks
    ]
    return Timing(
        thinks=thinks, undone=found.undone, undone_ms=found.undone_ms, outage_ms=found.outage_ms
    )


def split(found: timings.Split) -> Split:
    return Split(cards_home=found.cards_home, at_ms=found.at_ms, other_ms=found.other_ms)
