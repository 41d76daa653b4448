"""A race and its racers at one instant, and the phase that they are in."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from games.competitions.entry import still_admitted
from games.log.fields import is_id
from games.players.models import Player
from games.races.models import Race, Racer
from games.refusal import Refusal, gettext_noop
from games.store.models import Game


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"


@dataclass(frozen=True)
class RaceState:
    race: Race
    racers: list[Racer]
    """In the order in which they joined."""
    now: datetime

    @cached_property
    def racers_by_player(self) -> dict[str | None, Racer]:
        return {racer.player_id: racer for racer in self.racers}

    @cached_property
    def games(self) -> list[Game]:
        return [racer.game for racer in self.racers if racer.game]

    @cached_property
    def unplaced_games(self) -> set[str | None]:
        """The ids of the games that get no place, however they end."""
        out = (one for one in self.racers if one.left_club or one.player_id in self.disqualified)
        return {racer.game_id for racer in out}

    @cached_property
    def disqualified(self) -> set[str]:
        """Players' ids. Only a club's race has a referee."""
        if not (self.race.dealt and self.race.club_id):
            return set()
        return set(self.race.removals.values_list("player_id", flat=True))

    @property
    def phase(self) -> Phase:
        if self.race.starts_at is None:
            return Phase.LOBBY
        if self.now < self.race.starts_at:
            return Phase.COUNTDOWN
        return Phase.FINISHED if self.ended_at else Phase.RUNNING

    @cached_property
    def all_done(self) -> bool:
        return self.race.dealt and all(game.snapshot.ended for game in self.games)

    @property
    def ended_at(self) -> datetime | None:
        """When the last racer was done or, if that is earlier, the time limit."""
        if (closes_at := self.race.closes_at) is None:
            return None
        if self.all_done:
            endings = (game.instant(game.snapshot.at_ms) for game in self.games)
            return min(closes_at, max(endings, default=closes_at))
        return closes_at if self.now >= closes_at else None

    def require_finished(self) -> None:
        if self.phase is not Phase.FINISHED:
            raise Refusal("not_ended", gettext_noop("This race has not finished yet"))

    def admitted_racers(self) -> list[Racer]:
        """Leaves out those who could not enter the room now."""
        admitted = still_admitted(self.race, [racer.player_id for racer in self.racers])
        return [racer for racer in self.racers if racer.player_id in admitted]

    def racer_for(self, player: Player | None) -> Racer | None:
        return self.racers_by_player.get(player.id) if player else None


def read_race(race_id: str) -> RaceState:
    """Read a race as it is stored, for no viewer. Raises a `not_found` refusal."""
    return _with_racers(_find(Race.objects.all(), race_id))


def lock_race(race_id: str) -> RaceState:
    """Call this in a transaction. Every change to a room holds this lock."""
    return _with_racers(_find(Race.objects.select_for_update(no_key=True), race_id))


def _find(races: QuerySet[Race], race_id: str) -> Race:
    race = races.filter(id=race_id).first() if is_id(race_id) else None
    if race is None:
        raise Race.not_found()
    return race


def _with_racers(race: Race) -> RaceState:
    racers = list(race.racers.select_related("player", "game__snapshot").order_by("id"))
    for racer in racers:
        if racer.game:
            racer.game.player = racer.player
    return RaceState(race, racers, timezone.now())
