"""A player's statistics. They show no cards or deal numbers, so the seal does not apply."""

from datetime import datetime
from typing import NamedTuple

from games.log import Status
from games.modes import MODES, Scope
from games.players.models import Player
from games.players.names import name_key
from games.races.models import CalledOff
from games.refusal import Refusal, gettext_noop
from leaderboards.boards.player_results import PlayerResults
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order
from leaderboards.scoring.skills import Skill
from leaderboards.scoring.streaks import Streaks

_BEST_TIMES = 5


class StreakLengths(NamedTuple):
    current: int
    longest: int


class Profile(NamedTuple):
    played: int
    """Ranked games that have ended, except those held, voided or cut short by an outage."""
    wins: list[Result]
    """The wins that count, in the order in which they ended."""
    win_streak: StreakLengths
    daily_streak: StreakLengths
    ratings: list[tuple[datetime, Skill]]
    dailies: PlayerResults

    @property
    def win_rate(self) -> int | None:
        return 100 * len(self.wins) // self.played if self.played else None

    @property
    def best_times(self) -> list[Result]:
        return sorted(self.wins, key=Order.TIME.key)[:_BEST_TIMES]

    @property
    def skill(self) -> Skill | None:
        return self.ratings[-1][1] if self.ratings else None


def player_named(name: str) -> Player:
    return _found(Player.objects.filter(name_key=name_key(name)).first())


def player_with_id(player_id: str) -> Player:
    return _found(Player.objects.filter(id=player_id).first())


def profile_of(player: Player) -> Profile:
    own = PlayerResults.read(player.id, [key for key, mode in MODES.items() if mode.ranked])
    wins = [result for result in own.counted if result.won]
    ratings = player.ratings.select_related("result").order_by("races")
    in_called_off_race = player.results.filter(game__racer__race__called_off=CalledOff.OUTAGE)
    cut_short = set(in_called_off_race.filter(day=None, status=Status.EXPIRED))
    return Profile(
        played=sum(
            result not in own.held and result.day not in own.voided_days and result not in cut_short
            for result in own.results
        ),
        wins=wins,
        win_streak=_lengths(own.feeding(Scope.SOLO_STREAK).win_streaks()),
        daily_streak=_lengths(own.feeding(Scope.DAILY_STREAK).daily_streaks()[0]),
        ratings=[(rating.result.ended_at, rating.skill) for rating in ratings],
        dailies=own.feeding(Scope.DAILY),
    )


def _found(player: Player | None) -> Player:
    if player is None or player.erased:
        raise Refusal("not_found", gettext_noop("There is no such player"))
    return player


def _lengths(streaks: Streaks[Result]) -> StreakLengths:
    current, longest = streaks
    return StreakLengths(current.length if current else 0, longest.length if longest else 0)
