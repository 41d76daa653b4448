"""Adding up one entrant's games in a tournament, and ranking the entrants."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

ARENA = "arena"
ARENA_WIN_POINTS = 2
ARENA_STREAK_POINTS = 4
_WINS_BEFORE_STREAK_POINTS = 2
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class GameOutcome(StrEnum):
    WON = "won"
    LOST = "lost"
    HELD = "held"
    """A win that waits for a moderator. It counts for nothing yet, and does not end a streak."""
    REMOVED = "removed"
    """Struck, or its log is damaged. It counts as a loss with no score."""


class Played(NamedTuple):
    outcome: GameOutcome
    time_ms: int
    moves: int
    score: int
    finished_at: datetime


class Tally(NamedTuple):
    wins: int
    time_ms: int
    """The sum over the wins."""
    moves: int
    """The sum over the wins."""
    points: list[int]
    """For each game: its points in an arena, or its score in a set."""
    rank_value: int
    """Higher is better."""
    tiebreak: int
    """Lower is better. Both are 0 for an entrant who has achieved nothing."""


def tally(games: Sequence[Played], by: str) -> Tally:
    """`by` is how a set is ranked, or `ARENA`. The games must be in the order of play."""
    return tally_arena(games) if by == ARENA else tally_set(games, by)


def tally_set(games: Sequence[Played], by: str) -> Tally:
    counted = (GameOutcome.WON, GameOutcome.LOST)
    totals = _totals(games, [game.score if game.outcome in counted else 0 for game in games])
    if by == "score":
        return totals._replace(rank_value=sum(totals.points))
    tiebreak = {"time": totals.time_ms, "moves": totals.moves}[by]
    return totals._replace(rank_value=totals.wins, tiebreak=tiebreak)


def tally_arena(games: Sequence[Played]) -> Tally:
    totals = _totals(games, list(_arena_points(games)))
    last_win = max((game.finished_at for game in _wins(games)), default=_EPOCH)
    tiebreak = (last_win - _EPOCH) // timedelta(milliseconds=1)
    return totals._replace(rank_value=sum(totals.points), tiebreak=tiebreak)


def shared_ranks(keys: Iterable[object]) -> Iterator[int]:
    """The rank of each key, given the best first. Equal keys share a rank: 1, 2, 2, 4."""
    rank, previous = 0, object()
    for position, key in enumerate(keys, 1):
        if key != previous:
            rank, previous = position, key
        yield rank


def _arena_points(games: Iterable[Played]) -> Iterator[int]:
    streak = 0
    for game in games:
        if game.outcome is GameOutcome.WON:
            on_a_streak = streak >= _WINS_BEFORE_STREAK_POINTS
            yield ARENA_STREAK_POINTS if on_a_streak else ARENA_WIN_POINTS
            streak += 1
        else:
            yield 0
            streak = streak if game.outcome is GameOutcome.HELD else 0


def _totals(games: Sequence[Played], points: list[int]) -> Tally:
    wins = _wins(games)
    time_ms, moves = sum(win.time_ms for win in wins), sum(win.moves for win in wins)
    return Tally(len(wins), time_ms, moves, points, rank_value=0, tiebreak=0)


def _wins(games: Iterable[Played]) -> list[Played]:
    return [game for game in games if game.outcome is GameOutcome.WON]
