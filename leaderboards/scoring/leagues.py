"""A league's points, table, handicaps and divisions. Division 1 is the top one."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from statistics import median
from typing import Any, NamedTuple, TypeVar

from leaderboards.scoring.monthly import day_points
from leaderboards.scoring.tournaments import shared_ranks

T = TypeVar("T")
Results = Mapping[str, Any]
"""By player id, a value that sorts the best first and is equal in a tie, such as a rank."""


class Cell(NamedTuple):
    number: int
    """The round's."""
    rank: int
    points: int
    counted: bool


class TableRow(NamedTuple):
    player_id: str
    rank: int
    points: int
    movement: int | None
    """The places gained in the latest round. None if it was the player's first."""
    cells: list[Cell]


class Timed(NamedTuple):
    wins: int
    time_ms: int
    typical_ms: int | None
    override_ms: int | None = None


def table(
    rounds: Mapping[int, Results], counted: int, left: frozenset[str] = frozenset()
) -> list[TableRow]:
    """One division's, from its rounds by number. Those who `left` still count in their rounds."""
    played: dict[str, list[Cell]] = defaultdict(list)
    for number, results in sorted(rounds.items()):
        for player_id, rank in _ranks(results).items():
            if player_id not in left:
                played[player_id].append(Cell(number, rank, day_points(rank, len(results)), True))
    latest = max((number for number, results in rounds.items() if results), default=0)
    earlier = {one: [cell for cell in played[one] if cell.number < latest] for one in played}
    ranks_before = _ranks({one: _merit(cells, counted) for one, cells in earlier.items() if cells})
    merits = {one: _merit(cells, counted) for one, cells in played.items()}
    return [
        TableRow(
            player_id,
            rank,
            -merits[player_id][0],
            ranks_before[player_id] - rank if player_id in ranks_before else None,
            _with_dropped(played[player_id], counted),
        )
        for player_id, rank in _ranks(merits).items()
    ]


def net_results(times: Mapping[str, Timed]) -> Results:
    """Wins, and then time as a share of the handicap.

    A player with no handicap plays unscaled, which is to say as the median player. For that median,
    their time per win in this round stands in for their typical time.
    """
    paces = [
        Fraction(one.typical_ms or Fraction(one.time_ms, one.wins))
        for one in times.values()
        if one.typical_ms or one.time_ms
    ]
    middle = median(paces or [Fraction(1)])
    return {
        player_id: (
            -one.wins,
            Fraction(one.time_ms) / (one.override_ms or one.typical_ms or middle),
        )
        for player_id, one in times.items()
    }


def most_improved(typical_times: Mapping[str, Sequence[int]]) -> str | None:
    """Whose last typical time is the smallest share of their first. None if nobody got faster."""
    shares = [(Fraction(times[-1], times[0]), one) for one, times in typical_times.items() if times]
    share, player_id = min(shares, default=(1, None))
    return player_id if share < 1 else None


def by_division(
    values: Mapping[str, T], division_of: Callable[[str], int]
) -> dict[int, dict[str, T]]:
    split: dict[int, dict[str, T]] = defaultdict(dict)
    for player_id, value in values.items():
        split[division_of(player_id)][player_id] = value
    return split


def suggested_divisions(typical_times: Mapping[str, int | None], count: int) -> dict[str, int]:
    """Equal shares of those who have a typical time, the fastest on top."""
    timed = sorted((time_ms, one) for one, time_ms in typical_times.items() if time_ms)
    return {one: 1 + index * count // len(timed) for index, (_, one) in enumerate(timed)}


def next_divisions(ranks: Sequence[Mapping[str, int | None]], moved: int) -> dict[str, int]:
    """`ranks` has each division's players, the top one first, with None for one who never played.

    The best `moved` go up and the last `moved` go down. A tie on the line is decided in the
    players' favour, but whoever never played goes down.
    """
    divisions = {}
    for number, players in enumerate(ranks, 1):
        for player_id, rank in players.items():
            if number > 1 and rank is not None and rank <= moved:
                divisions[player_id] = number - 1
            elif moved and (rank is None or rank > len(players) - moved):
                divisions[player_id] = min(number + 1, len(ranks))
            else:
                divisions[player_id] = number
    return divisions


def _ranks(results: Results) -> dict[str, int]:
    """The best first."""
    ordered = sorted(results, key=lambda one: (results[one], one))
    return dict(zip(ordered, shared_ranks(results[one] for one in ordered), strict=True))


def _merit(cells: Sequence[Cell], counted: int) -> tuple[int, int]:
    """Negated, so that the best sorts first: the points that count, and then the first places."""
    best = sorted((cell.points for cell in cells), reverse=True)[:counted]
    return -sum(best), -sum(cell.rank == 1 for cell in cells)


def _with_dropped(cells: Sequence[Cell], counted: int) -> list[Cell]:
    """Of rounds with equal points, the later one is dropped."""
    dropped = sorted(cells, key=lambda cell: -cell.points)[counted:]
    return [cell._replace(counted=False) if cell in dropped else cell for cell in cells]
