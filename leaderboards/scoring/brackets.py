"""A knockout's bracket, and who wins a match.

Seeds, rounds and matches are numbered from 1. Matches are counted round by round, each from the top
of the bracket down. A match's *sides* are 0 and 1: the player from the upper half, and the other.
"""

from collections.abc import Sequence
from typing import NamedTuple

from leaderboards.scoring.orders import RacePerformance, race_places


class Place(NamedTuple):
    """Where a winner goes."""

    match: int
    side: int


class Score(NamedTuple):
    wins: tuple[int, int]
    winner: int | None
    """A side."""
    deals: int
    """How many were counted. None is after the one that decides the match."""


def round_count(players: int) -> int:
    return (players - 1).bit_length()


def first_round(players: int) -> list[tuple[int, int | None]]:
    """The seeds of each match. None is a bye."""
    order = [1]
    while len(order) < players:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return [
        (top, low if low <= players else None)
        for top, low in zip(order[::2], order[1::2], strict=True)
    ]


def matches_in(round_number: int, rounds: int) -> range:
    size = 1 << rounds
    return range(size - (size >> round_number - 1) + 1, size - (size >> round_number) + 1)


def next_place(match: int, rounds: int) -> Place | None:
    """None after the final."""
    size = 1 << rounds
    return Place(size // 2 + (match + 1) // 2, (match + 1) % 2) if match < size - 1 else None


def rank_of_loser(round_number: int, rounds: int) -> int:
    """Those who go out in the same round share it: 2, 3, 5, 9."""
    return (1 << rounds - round_number) + 1


def deal_winner(games: Sequence[RacePerformance | None]) -> int | None:
    """The side whose game is better placed, as in a race. None is a game that does not count."""
    counted = {side: game for side, game in enumerate(games) if game}
    places = race_places(counted) if len(counted) > 1 else dict.fromkeys(counted, 1)
    firsts = [side for side, place in places.items() if place == 1]
    return firsts[0] if len(firsts) == 1 else None


def score(deal_winners: Sequence[int | None], best_of: int) -> Score:
    """A match is won by a lead that the remaining deals cannot make up. None is a level deal."""
    wins = [0, 0]
    for played, side in enumerate(deal_winners, 1):
        if side is not None:
            wins[side] += 1
        if abs(wins[0] - wins[1]) > max(0, best_of - played):
            return Score((wins[0], wins[1]), int(wins[1] > wins[0]), played)
    return Score((wins[0], wins[1]), None, len(deal_winners))


def deals_left(so_far: Score, best_of: int) -> int:
    """A match that is level after all of its deals plays one more."""
    return 0 if so_far.winner is not None else max(1, best_of - so_far.deals)
