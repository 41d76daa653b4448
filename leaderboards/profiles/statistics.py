"""A player's figures. They are progress only, and so hold nothing that a seal covers."""

from datetime import datetime
from typing import NamedTuple

from games.log import Status
from games.modes import MODES, Scope
from games.players.models import Player
from games.players.names import name_key
from games.races.models import CalledOff
from games.refusal import Refusal
from leaderboards.boards.player_results import PlayerResults
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order
from leaderboards.scoring.skills import Skill
from leaderboards.scoring.streaks import Streaks

_BEST_TIMES = 5


class Lengths(NamedTuple):
    current: int
    longest: int


class Profile(NamedTuple):
    played: int
    """Ranked games that have ended, except those held, voided or cut short by an outage."""
    wins: list[Result]
    """Those that stand, in the order in which they ended."""
    win_streak: Lengths
    daily_streak: Lengths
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
    record = PlayerResults.read(player.id, [key for key, mode in MODES.items() if mode.ranked])
    wins = [result for result in record.standing if result.won]
    ratings = player.ratings.select_related("result").order_by("races")
    in_called_off_race = player.results.filter(game__racer__race__called_off=CalledOff.OUTAGE)
    cut_short = set(in_called_off_race.filter(day=None, status=Status.EXPIRED))
    return Profile(
        played=sum(
            result not in record.held and result.day not in record.void and result not in cut_short
            for result in record.results
        ),
        wins=wins,
        win_streak=_lengths(record.feeding(Scope.SOLO_STREAK).win_streaks()),
        daily_streak=_lengths(record.feeding(Scope.DAILY_STREAK).daily_streaks()[0]),
        ratings=[(rating.result.ended_at, rating.skill) for rating in ratings],
        dailies=record.feeding(Scope.DAILY),
    )


def _found(player: Player | None) -> Player:
    if player is None or player.erased:
        raise Refusal("not_found", "There is no such player")
    return player


def _lengths(streaks: Streaks[Result]) -> Lengths:
    current, longest = streaks
    return Lengths(current.length if current else 0, longest.length if longest else 0)
