"""Telling a club's webhook when one of its tournaments opens, and when it finishes."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.clubs.webhooks import announce, time_text
from games.infra.db_threads import log_and_continue
from games.tournaments.models import Tournament, TournamentPhase
from leaderboards.tournaments.reading import Standings, awaits_results


def announce_tournaments() -> None:
    """Each is announced once per phase, however many processes run this."""
    now = timezone.now()
    opened = Q(announced=TournamentPhase.SCHEDULED, opens_at__lte=now)
    finished = Q(announced=TournamentPhase.RUNNING, closes_at__lte=now)
    for tournament in Tournament.objects.filter(opened | finished).select_related("club"):
        with log_and_continue(f"announce tournament {tournament.id}"):
            _announce(tournament)


@transaction.atomic
def _announce(tournament: Tournament) -> None:
    phase, club = tournament.phase, tournament.club
    if phase is TournamentPhase.FINISHED and awaits_results(tournament):
        return
    unchanged = Tournament.objects.filter(
        pk=tournament.pk, announced=tournament.announced, closes_at=tournament.closes_at
    )
    if unchanged.update(announced=phase) and club and not tournament.closed:
        text = _opening(tournament) if phase is TournamentPhase.RUNNING else _result(tournament)
        announce(club, text, f"/tournaments/{tournament.id}")


def _opening(tournament: Tournament) -> str:
    return f"{tournament.name} is open until {time_text(tournament.closes_at)}."


def _result(tournament: Tournament) -> str:
    if tournament.cancelled:
        return f"{tournament.name} was cancelled."
    standings = Standings(tournament)
    podium = [f"{row.rank}. {row.player.display_name}" for row in standings.podium()]
    note = ["A win is waiting for review, so this is provisional."] if standings.provisional else []
    return "\n".join([f"{tournament.name} has finished.", *(podium or ["Nobody won."]), *note])
