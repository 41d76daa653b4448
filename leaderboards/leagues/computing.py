"""Adding up a league's rounds."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from games.leagues.models import League, Round
from games.leagues.players import divisions_of, overrides_in
from games.tournaments.models import Tournament
from leaderboards.leagues.typical_times import handicaps_in
from leaderboards.placings.engines import Rank, outcome_of
from leaderboards.placings.models import Placing
from leaderboards.scoring import leagues
from leaderboards.scoring.leagues import Results, TableRow, Timed
from leaderboards.tournaments.models import Standing
from leaderboards.tournaments.reading import Standings

Tables = dict[int, list[TableRow]]
"""By division, the top one first."""


class Improvement(NamedTuple):
    player_id: str | None = None
    from_ms: int | None = None
    to_ms: int | None = None


class Season:
    """One reading of a league's rounds. A blind one is left out until it closes."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._assigned = divisions_of(league)
        self._left = frozenset(league.departures.values_list("player", flat=True))
        self._rounds = [one for one in league.opened_rounds if not one.tournament.hides_games]
        placings = Placing.objects.filter(competition__in=[one.pk for one in self._rounds])
        self._placed: dict[str, dict[str, int]] = defaultdict(dict)
        self.held = False
        for round_id, player_id, rank, final in placings.values_list(
            "competition", "player", "rank", "final"
        ):
            self._placed[round_id][player_id] = rank
            self.held |= not final
        self._unplaced = [one.tournament for one in self._rounds if one.pk not in self._placed]
        held = Standing.objects.filter(held=True, entrant__removed=False)
        self.held |= held.filter(entrant__tournament__in=self._unplaced).exists()
        self._ranks = {
            one: self._placed.get(one.pk) or _ranks_so_far(one.tournament) for one in self._rounds
        }

    @property
    def is_placed(self) -> bool:
        """Whether each round has its placings. One that nobody played has none to wait for."""
        outcomes = map(outcome_of, self._unplaced)
        return all(outcome is not None and not outcome.ranks for outcome in outcomes)

    @cached_property
    def gross(self) -> Tables:
        return self._tables({one: self._split(ranks) for one, ranks in self._ranks.items()})

    @cached_property
    def net(self) -> Tables:
        rounds = {}
        for one in self._rounds:
            split = leagues.by_division(self._timed(one), self._division_of)
            rounds[one] = {number: leagues.net_results(times) for number, times in split.items()}
        return self._tables(rounds)

    @property
    def overall(self) -> list[Rank]:
        """Each division comes after all of the one above it."""
        ranks: list[Rank] = []
        for rows in self.gross.values():
            ranks += [Rank(row.player_id, len(ranks) + row.rank, scored=True) for row in rows]
        return ranks

    @property
    def most_improved(self) -> Improvement:
        """By their typical times in the first and the last round that they played with one."""
        times = defaultdict(list)
        for one, handicaps in self._typical_times.items():
            for player_id in self._ranks[one].keys() - self._left:
                if time_ms := handicaps.get(player_id):
                    times[player_id].append(time_ms)
        best = leagues.most_improved(times)
        return Improvement(best, times[best][0], times[best][-1]) if best else Improvement()

    @cached_property
    def _typical_times(self) -> dict[Round, dict[str, int | None]]:
        return {one: handicaps_in(one, ranks) for one, ranks in self._ranks.items()}

    def _timed(self, one: Round) -> dict[str, Timed]:
        typical, overrides = self._typical_times[one], overrides_in(one)
        standings = Standing.objects.filter(entrant__tournament=one.pk)
        totals = {
            row[0]: row[1:] for row in standings.values_list("entrant__player", "wins", "time_ms")
        }
        return {
            player_id: Timed(
                *totals.get(player_id, (0, 0)), typical.get(player_id), overrides.get(player_id)
            )
            for player_id in self._ranks[one]
        }

    def _tables(self, rounds: Mapping[Round, Mapping[int, Results]]) -> Tables:
        return {
            division: leagues.table(
                {one.number: split.get(division, {}) for one, split in rounds.items()},
                self._league.counted,
                self._left,
            )
            for division in range(1, self._league.divisions + 1)
        }

    def _split(self, results: Results) -> Mapping[int, Results]:
        return leagues.by_division(results, self._division_of)

    def _division_of(self, player_id: str) -> int:
        return self._assigned.get(player_id, self._league.divisions)


def _ranks_so_far(tournament: Tournament) -> dict[str, int]:
    """Of those who have ended a game. By the close, that is all who have started one."""
    ended = set(tournament.games.exclude(result=None).values_list("player", flat=True))
    ranks = Standings(tournament).ranks
    return {one.player_id: one.rank for one in ranks if one.player_id in ended}
