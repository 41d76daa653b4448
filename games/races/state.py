"""A race and its racers at one instant, and the phase that they are in."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone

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

    @property
    def games(self) -> list[Game]:
        return [racer.game for racer in self.racers if racer.game]

    @property
    def phase(self) -> Phase:
        if self.race.starts_at is None:
            return Phase.LOBBY
        if self.now < self.race.starts_at:
            return Phase.COUNTDOWN
        return Phase.FINISHED if self.ended_at else Phase.RUNNING

    @property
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

    @property
    def yet_to_move(self) -> list[Racer]:
        """The racers whose game has been dealt and has no event since."""
        return [racer for racer in self.racers if racer.game and racer.game.snapshot.seq == 0]

    def require_finished(self) -> None:
        if self.phase is not Phase.FINISHED:
            raise Refusal("not_ended", gettext_noop("This race has not finished yet"))

    def racer_for(self, player: Player | None) -> Racer | None:
        return next((racer for racer in self.racers if racer.player == player), None)


def read_race(race_id: str) -> RaceState:
    """Raises a `not_found` refusal."""
    return _read(Race.objects.all(), race_id)


def lock_race(race_id: str) -> RaceState:
    """Call this in a transaction. Every change to a room holds this lock."""
    return _read(Race.objects.select_for_update(no_key=True), race_id)


def _read(races: QuerySet[Race], race_id: str) -> RaceState:
    race = races.filter(id=race_id).first() if is_id(race_id) else None
    if race is None:
        raise Refusal("not_found", gettext_noop("There is no such race"))
    racers = race.racers.select_related("player", "game__snapshot", "game__player")
    return RaceState(race, list(racers.order_by("id")), timezone.now())
