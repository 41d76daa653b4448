"""Keeping the placings in line with the results, and telling of the podium."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.activity.models import Activity
from games.activity.recording import record
from games.competitions.activities import CANCELLED, tell
from games.competitions.changes import ANNOUNCE_RESULT, PLACE
from games.competitions.models import Competition
from games.infra.background import short_transaction
from games.jobs.handlers import Work
from games.jobs.queue import enqueue, retry, waiting
from leaderboards.placings.differences import Differences
from leaderboards.placings.engines import Outcome, engine_of, outcome_of

FINISHED = "competition_finished"
CORRECTED = "competition_corrected"
"""The kinds of activity."""

standing_updated = Signal()
"""Sent with the `competition`, in the transaction that has updated a player's standing."""
placed = Signal()
"""Sent with the `competition` whenever its placings have been computed, outside a transaction."""

# A job that waits is normally woken by the result that it waits for.
_LOOK_AGAIN_AFTER = timedelta(seconds=5)
_ANNOUNCE_AGAIN_AFTER = timedelta(minutes=10)
# More than this share a podium only in a tie, and no message lists them all.
_MOST_ANNOUNCED = 20
_FIELDS = "competition", "player", "rank", "scored", "out_of", "final"


def update_standing(work: Work) -> None:
    competition_id, player_id = work.key.split(":")
    if competition := _load(competition_id):
        engine = engine_of(competition)
        engine.update_standing(competition, player_id)
        standing_updated.send(type(competition), competition=competition)
        if engine.is_over(competition):
            enqueue(PLACE, competition_id)


def place(work: Work) -> datetime | None:
    if (competition := _load(work.key)) is None:
        return None
    if (outcome := outcome_of(competition)) is None:
        # An extension or an outage may have put off its close.
        soon = timezone.now() + _LOOK_AGAIN_AFTER
        return max(soon, competition.closes_at or soon)
    if _store(competition, outcome):
        _announce_correction(competition, outcome)
    placed.send(type(competition), competition=competition)
    retry(waiting(ANNOUNCE_RESULT).filter(key=competition.id))
    return None


def repair(competition_id: str) -> Iterator[str]:
    """Place one competition again, and say so if its stored placings were wrong."""
    was_waiting = waiting(PLACE).filter(key=competition_id).exists()
    competition = _load(competition_id)
    outcome = outcome_of(competition) if competition else None
    if competition and outcome and _store(competition, outcome):
        placed.send(type(competition), competition=competition)
        if not was_waiting:
            yield f"The placings of competition {competition_id} were wrong"


def read_result(work: Work) -> tuple[Competition | None, Outcome | None]:
    competition = _load(work.key)
    return competition, outcome_of(competition) if competition else None


def announce_result(result: tuple[Competition | None, Outcome | None]) -> datetime | None:
    competition, outcome = result
    if competition is None or competition.match_url:
        return None
    if competition.cancelled:
        tell(competition, CANCELLED)
        return None
    if outcome is None or not (outcome.final or engine_of(competition).announces_provisional):
        return timezone.now() + _ANNOUNCE_AGAIN_AFTER
    _announce(FINISHED, competition, outcome)
    return None


def _announce_correction(competition: Competition, outcome: Outcome) -> None:
    """If another podium was announced."""
    told = Activity.objects.filter(competition_id=competition.id, kind__in=[FINISHED, CORRECTED])
    if (last := told.order_by("pk").last()) and last.params["places"] != _places(outcome):
        with transaction.atomic():
            _announce(CORRECTED, competition, outcome)


def _announce(kind: str, competition: Competition, outcome: Outcome) -> None:
    record(
        kind,
        club_id=competition.club_id,
        competition_id=competition.id,
        places=_places(outcome),
        final=outcome.final,
    )


def _places(outcome: Outcome) -> list[list[int | str]]:
    return [[one.rank, one.player_id] for one in outcome.podium[:_MOST_ANNOUNCED]]


def _load(competition_id: str) -> Competition | None:
    """None if it has been deleted, as an empty room can be."""
    competition = Competition.objects.filter(pk=competition_id).first()
    return competition.specific if competition else None


def _store(competition: Competition, outcome: Outcome) -> bool:
    """Writes only the rows that differ, and returns whether there were any."""
    computed = ((competition.id, *one, outcome.out_of, outcome.final) for one in outcome.ranks)
    if differences := Differences(competition.placings.all(), _FIELDS, computed):
        with short_transaction():
            differences.write()
    return bool(differences)
