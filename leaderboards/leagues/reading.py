"""Reading a league's stored tables."""

from collections.abc import Sequence
from hashlib import sha256

from django.db.models import Q, QuerySet
from django.db.models.functions import Left
from django.utils import timezone

from games.competitions.changes import JOINED, PLACE, UPDATE_STANDING
from games.jobs.queue import waiting
from games.leagues.changes import UPDATE_TABLE
from games.leagues.models import League
from games.leagues.players import check_division, require_handicaps
from games.players.ids import ID_LENGTH
from games.players.models import Player
from games.tournaments.models import TournamentPhase
from leaderboards.leagues.models import LeagueRow, LeagueSummary
from leaderboards.placings.reading import winners_of
from leaderboards.tournaments.reading import awaits_results


def table_of(
    league: League, division: int | None = None, *, net: bool = False
) -> QuerySet[LeagueRow]:
    """Without a division, it has them all, the top one first. Raises `Malformed`."""
    if net:
        require_handicaps(league)
    rows = league.rows.filter(net=net)
    if division is not None:
        check_division(league, division)
        rows = rows.filter(division=division)
    return rows.select_related("player").order_by("division", "rank", "player")


def own_row(league: League, viewer: Player | None, *, net: bool = False) -> LeagueRow | None:
    return viewer.league_rows.filter(league=league, net=net).first() if viewer else None


def summary_of(league: League) -> LeagueSummary:
    return summaries_of([league])[league]


def summaries_of(leagues: Sequence[League]) -> dict[League, LeagueSummary]:
    stored = LeagueSummary.objects.select_related("most_improved").in_bulk(
        [one.id for one in leagues]
    )
    return {one: stored.get(one.id) or LeagueSummary(league=one) for one in leagues}


def champions_of(leagues: Sequence[League]) -> dict[League, list[Player]]:
    """Nobody is champion while a win is held. Players who are level share the title."""
    return winners_of(leagues, only_final=True)


def is_provisional(league: League) -> bool:
    """Whether a result is not in the table yet, or waits for review. A blind round's are not.

    The checks follow a result's path, so one that moves on between two queries is still found.
    """
    opened = {one.pk: one.tournament for one in league.opened_rounds}
    placing = waiting(PLACE).filter(key__in=[league.id, *opened])
    unplaced = [opened[key] for key in set(placing.values_list("key", flat=True)) & opened.keys()]
    standings = waiting(UPDATE_STANDING).alias(competition=Left("key", ID_LENGTH))
    return (
        any(one.hides_games or awaits_results(one) for one in unplaced)
        or standings.filter(~Q(detail=JOINED), competition__in=opened).exists()
        or placing.filter(due_at__lte=timezone.now()).exists()
        or waiting(UPDATE_TABLE).filter(key=league.id).exists()
        or summary_of(league).held
    )


def version_of(league: League) -> str:
    """It changes whenever the league's page may have."""
    phases = [one.tournament.phase for one in league.schedule]
    passed = phases.count(TournamentPhase.FINISHED) - phases.count(TournamentPhase.SCHEDULED)
    champions = "".join(one.id for one in champions_of([league])[league])
    parts = league.revision, summary_of(league).version, passed, champions, league.name
    return sha256(repr(parts).encode()).hexdigest()[:16]
