"""The jobs that wait for a tournament's opening and its close."""

from datetime import datetime

from games.competitions.activities import OPENED, tell_club
from games.competitions.changes import ANNOUNCE_RESULT, PLACE
from games.jobs.handlers import Work
from games.jobs.queue import cancel, enqueue, schedule, waiting
from games.tournaments.deals import DRAW_DEAL
from games.tournaments.models import Tournament, TournamentPhase

OPEN = "open_tournament"
"""Its key is the tournament's id."""


def plan(tournament: Tournament) -> None:
    """Call it when a tournament is made, and whenever its times change before it has opened."""
    schedule(OPEN, tournament.id, tournament.opens_at)
    schedule(PLACE, tournament.id, tournament.closes_at)
    if tournament.club_id:
        schedule(ANNOUNCE_RESULT, tournament.id, tournament.closes_at)


def call_off(tournament: Tournament) -> None:
    """Its club is told at once, unless it was never told that the tournament had opened."""
    was_announced = not waiting(OPEN).filter(key=tournament.id).exists()
    for kind in (OPEN, PLACE, ANNOUNCE_RESULT):
        cancel(kind, tournament.id)
    if was_announced and tournament.club_id:
        enqueue(ANNOUNCE_RESULT, tournament.id)


def open_tournament(work: Work) -> datetime | None:
    tournament = Tournament.objects.get(pk=work.key)
    if tournament.phase is TournamentPhase.SCHEDULED:
        return tournament.opens_at
    if tournament.phase is TournamentPhase.RUNNING:
        tell_club(tournament, OPENED, tournament.closes_at)
        enqueue(DRAW_DEAL, tournament.id)
    return None
