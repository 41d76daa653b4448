"""Suggesting a league's divisions, and starting its next season with promotion and relegation."""

from datetime import datetime

from django.db.models import QuerySet

from games.jobs.queue import waiting
from games.leagues import organising
from games.leagues.changes import ESTIMATE_MEMBERS, require_can_organise
from games.leagues.models import League
from games.leagues.players import assign, divisions_of
from games.players.models import Player
from games.refusal import Malformed, Refusal, gettext_noop
from games.tournaments.models import TournamentPhase
from leaderboards.leagues.models import Estimate
from leaderboards.leagues.reading import is_provisional, table_of
from leaderboards.scoring import leagues

DEFAULT_MOVED = 2
MAX_MOVED = 100


def is_measuring(league: League) -> bool:
    return waiting(ESTIMATE_MEMBERS).filter(key=league.id).exists()


def can_suggest(league: League) -> bool:
    return _estimates(league)[league.divisions - 1 :].exists()


def suggestion(league: League) -> dict[str, int]:
    """By the id of each member who has a typical time."""
    typical_times = dict(_estimates(league).values_list("player", "time_ms"))
    return leagues.suggested_divisions(typical_times, league.divisions)


def assign_as_suggested(league: League, organiser: Player) -> None:
    """Those with no typical time stay where they are."""
    require_can_organise(league, organiser)
    if is_measuring(league):
        raise Refusal(
            "not_ended", gettext_noop("The typical times are being measured — try again shortly")
        )
    if league.divisions > 1 and not can_suggest(league):
        raise Refusal(
            "too_few",
            gettext_noop("Too few members have a typical time, which takes five ranked games"),
        )
    assign(league, organiser, suggestion(league))


def start_next_season(
    league: League,
    organiser: Player,
    ip_address: str,
    *,
    name: str,
    opens_at: datetime | None,
    moved: int,
) -> League:
    """Raises `Refusal`."""
    require_final(league, organiser)
    if not 0 <= moved <= MAX_MOVED:
        raise Malformed(
            gettext_noop("From 0 to %(max)d players can move up and down"), max=MAX_MOVED
        )
    draft = organising.LeagueDraft.after(league, name, opens_at)
    divisions = leagues.next_divisions(_final_ranks(league), moved)
    return organising.create_next_season(league, organiser, ip_address, draft, divisions)


def require_final(league: League, organiser: Player | None) -> None:
    require_can_organise(league, organiser)
    if league.cancelled:
        raise Refusal("not_open", gettext_noop("This league was cancelled"))
    if league.phase is not TournamentPhase.FINISHED or is_provisional(league):
        raise Refusal(
            "not_ended", gettext_noop("The next season can be made once this one’s table is final")
        )


def _final_ranks(league: League) -> list[dict[str, int | None]]:
    """Of each division's table, and of the members who were assigned to it and never played."""
    members = set(league.club.memberships.values_list("player", flat=True))
    ranks: list[dict[str, int | None]] = [{} for _ in range(league.divisions)]
    for player_id, division in divisions_of(league).items():
        if player_id in members:
            ranks[division - 1][player_id] = None
    for player_id, division, rank in table_of(league).values_list("player", "division", "rank"):
        ranks[division - 1][player_id] = rank
    return ranks


def _estimates(league: League) -> QuerySet[Estimate]:
    return league.estimates.filter(player__memberships__club=league.club_id).exclude(time_ms=None)
