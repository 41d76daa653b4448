"""The jobs that wait for a tournament's opening and its close."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.competitions.activities import CANCELLED_UNOPENED, CLOSING, OPENED, tell
from games.competitions.changes import ANNOUNCE_RESULT, PLACE
from games.infra.pubsub import Topic, hub
from games.jobs.handlers import Work
from games.jobs.queue import cancel, enqueue, schedule, waiting
from games.outages.heartbeat import confirmed_now
from games.tournaments.deals import DRAW_DEAL
from games.tournaments.models import Tournament, TournamentPhase

OPEN = "open_tournament"
"""Its key is the tournament's id, as is that of the next."""
REMIND = "remind_of_close"

_LONGEST_WARNING = timedelta(days=1)


def plan(tournament: Tournament) -> None:
    """Call it when a tournament is made, and whenever its times change before it has opened."""
    schedule(OPEN, tournament.id, tournament.opens_at)
    plan_close(tournament)


def plan_close(tournament: Tournament) -> None:
    """Call it whenever the closing time is set."""
    schedule(PLACE, tournament.id, tournament.closes_at)
    schedule(ANNOUNCE_RESULT, tournament.id, tournament.closes_at)
    if not tournament.is_arena:
        schedule(REMIND, tournament.id, _reminder_time(tournament))


def close_now(tournament: Tournament) -> None:
    """For a running one whose result is known. Hold its lock."""
    tournament.closes_at = max(tournament.opens_at, confirmed_now())
    tournament.save()
    hub.publish_on_commit(Topic.COMPETITION, tournament.id)
    plan_close(tournament)


def call_off(tournament: Tournament) -> None:
    """Its players are told at once, and its club's chat too if that was told of the opening."""
    was_announced = not waiting(OPEN).filter(key=tournament.id).exists()
    cancel_jobs(tournament)
    if was_announced:
        enqueue(ANNOUNCE_RESULT, tournament.id)
    else:
        tell(tournament, CANCELLED_UNOPENED)


def cancel_jobs(tournament: Tournament) -> None:
    for kind in (OPEN, REMIND, PLACE, ANNOUNCE_RESULT):
        cancel(kind, tournament.id)


def open_tournament(work: Work) -> datetime | None:
    tournament = Tournament.objects.get(pk=work.key)
    if tournament.phase is TournamentPhase.SCHEDULED:
        return tournament.opens_at
    if tournament.phase is TournamentPhase.RUNNING:
        tell(tournament, OPENED, tournament.closes_at)
        enqueue(DRAW_DEAL, tournament.id)
    return None


def remind_of_close(work: Work) -> datetime | None:
    tournament = Tournament.objects.get(pk=work.key)
    if timezone.now() < (due_at := _reminder_time(tournament)):
        return due_at
    if tournament.phase is TournamentPhase.RUNNING:
        tell(tournament, CLOSING, tournament.closes_at)
    return None


def _reminder_time(tournament: Tournament) -> datetime:
    """A day before the close, or in a short set, when a quarter of its time is left."""
    warning = min(_LONGEST_WARNING, (tournament.closes_at - tournament.opens_at) / 4)
    return tournament.closes_at - warning
