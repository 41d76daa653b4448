"""Measuring the typical times that a league's handicaps and divisions start from."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from games.infra.background import short_transaction
from games.jobs.handlers import Work
from games.leagues.models import League, Round
from games.players.models import Player
from leaderboards.leagues.models import Estimate, Handicap
from leaderboards.profiles.progress import Progress

# Each takes some milliseconds, and a large club must not keep the other leagues waiting.
_MEMBERS_PER_TURN = 100


def handicaps_in(one_round: Round, player_ids: Collection[str]) -> dict[str, int | None]:
    """The typical times of its players, by id. Each is measured once, and then stored."""
    stored = one_round.handicaps.values_list("player", "time_ms")
    if missing := set(player_ids) - dict(stored).keys():
        opened_at = one_round.tournament.opens_at
        measured = [
            Handicap(round=one_round, player=player, time_ms=_typical_time(player, opened_at))
            for player in Player.objects.in_bulk(missing).values()
        ]
        with short_transaction():
            Handicap.objects.bulk_create(measured, ignore_conflicts=True)
    return dict(stored.all())


def estimate_members(work: Work) -> datetime | None:
    league, now = League.objects.get(pk=work.key), timezone.now()
    members = Player.objects.filter(memberships__club=league.club_id)
    unknown = members.exclude(league_estimates__league=league)[:_MEMBERS_PER_TURN]
    measured = [
        Estimate(league=league, player=one, time_ms=_typical_time(one, now)) for one in unknown
    ]
    with short_transaction():
        Estimate.objects.bulk_create(measured, ignore_conflicts=True)
    return now if len(measured) == _MEMBERS_PER_TURN else None


def latest_typical_times(league: League, player_ids: Collection[str]) -> dict[str, int | None]:
    """By id, as they were last measured for this league."""
    estimates = league.estimates.filter(player__in=player_ids).values_list("player", "time_ms")
    handicaps = Handicap.objects.filter(round__league=league, player__in=player_ids)
    later = handicaps.exclude(time_ms=None).order_by("round__number")
    return dict(estimates) | dict(later.values_list("player", "time_ms"))


def _typical_time(player: Player, at: datetime) -> int | None:
    """As they see it themselves, or a private club's own games would not count."""
    return Progress(player, viewer=player, until=at).typical_time_ms
