"""Rating public races, strictly in the order in which they ended."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.infra.background import breathe
from games.infra.bulk import Rows, insert
from games.infra.pubsub import Topic, hub
from games.jobs.handlers import Work
from games.jobs.queue import in_bulk_if_many
from games.modes import RACE
from games.races.models import MIN_RACERS
from leaderboards.moderation.effects import is_eligible
from leaderboards.ratings.models import Rating
from leaderboards.ratings.rating import skills_of
from leaderboards.results.changes import RATE_RACES, queue_players_for_ranking
from leaderboards.results.histories import BEGINNING, earliest, write_by_player, wrongly_rated
from leaderboards.results.models import Finish, RaceResult
from leaderboards.scoring.orders import race_places
from leaderboards.scoring.skills import Skill, after_race

_PLAYERS_PER_QUERY = 500
# The pages of older races find a change by polling.
_RACES_NOTIFIED = 20


class _Step(NamedTuple):
    """A player's rating after one race."""

    ended_at: datetime
    race_id: str
    mu: float
    sigma: float
    races: int


@dataclass
class _Change:
    """The end of a player's history, from the first step that differs."""

    old: list[_Step]
    new: list[_Step]

    def __len__(self) -> int:
        return len(self.old) + len(self.new)


def rate_races(work: Work) -> datetime | None:
    return None if _write(_changes_since(earliest(work.details))) else timezone.now()


def repair_ratings(_: None) -> Iterator[str]:
    def rate_all() -> dict[str, datetime]:
        _write(changes := _changes_since(BEGINNING))
        return {player: min(one.old + one.new).ended_at for player, one in changes.items()}

    for player_id in wrongly_rated(RATE_RACES, rate_all):
        yield f"Player {player_id}: Their rating did not match their races"


def _changes_since(since: datetime) -> dict[str, _Change]:
    computed, stored = _computed(since), _stored(since)
    changes = {}
    for player_id in computed.keys() | stored.keys():
        old, new = stored[player_id], computed[player_id]
        if old != new:
            same = 0
            while old[same : same + 1] == new[same : same + 1]:
                same += 1
            changes[player_id] = _Change(old[same:], new[same:])
    return changes


def _stored(since: datetime) -> defaultdict[str, list[_Step]]:
    rows = Rating.objects.filter(result__ended_at__gte=since).values_list(
        "player_id", "result__ended_at", "result_id", "mu", "sigma", "races"
    )
    steps = defaultdict(list)
    for row in rows.order_by("result__ended_at", "result_id").iterator():
        steps[row[0]].append(_Step(*row[1:]))
    return steps


def _computed(since: datetime) -> defaultdict[str, list[_Step]]:
    races = list(_rated_races(since))
    players = list({player_id for _, places in races for player_id in places})
    skills: dict[str, Skill] = {}
    for start in range(0, len(players) if since > BEGINNING else 0, _PLAYERS_PER_QUERY):
        skills |= skills_of(players[start : start + _PLAYERS_PER_QUERY], before=since)
    steps = defaultdict(list)
    for result, places in races:
        before = [skills.get(player_id, Skill()) for player_id in places]
        for player_id, skill in zip(places, after_race(before, [*places.values()]), strict=True):
            skills[player_id] = skill
            steps[player_id].append(_Step(result.ended_at, result.race_id, *skill))
        breathe()
    return steps


def _rated_races(since: datetime) -> Iterator[tuple[RaceResult, dict[str, int]]]:
    """In order, each with its rated players' places.

    A race with a win that has no result yet is left out, because that win may turn out to be held.
    """
    unrecorded = Finish.objects.filter(result=OuterRef("pk"), won=True, game__result=None)
    results = RaceResult.objects.filter(~Exists(unrecorded), ended_at__gte=since)
    rated = {one.pk: one for one in results.select_related("race").iterator() if one.race.rated}
    finishes = Finish.objects.filter(
        is_eligible(), result__ended_at__gte=since, game__racer__rated=True
    ).order_by("result__ended_at", "result_id", "pk")
    fields = "result_id", "game__player_id", "won", "played", "time_ms", "moves", "score"
    rows = finishes.values_list(*fields, named=True).iterator()
    for race_id, racers in groupby(rows, attrgetter("result_id")):
        places = race_places({racer.game__player_id: racer for racer in racers})
        if race_id in rated and len(places) >= MIN_RACERS:
            yield rated[race_id], places


def _write(changes: dict[str, _Change]) -> bool:
    with in_bulk_if_many(changes):
        written = write_by_player(changes, _replace)
    latest = {max(change.old + change.new)[:2] for change in changes.values()}
    for _, race_id in sorted(latest)[-_RACES_NOTIFIED:]:
        hub.publish(Topic.COMPETITION, race_id)
    return written


def _replace(changes: dict[str, _Change]) -> None:
    for player_id, change in changes.items():
        if change.old:
            outdated = min(step.races for step in change.old)
            Rating.objects.filter(player_id=player_id, races__gte=outdated).delete()
    rows = [(player_id, *step[1:]) for player_id, one in changes.items() for step in one.new]
    insert(Rows(Rating, ("player", "result", "mu", "sigma", "races"), rows), savepoint=False)
    queue_players_for_ranking(changes, RACE.key)
