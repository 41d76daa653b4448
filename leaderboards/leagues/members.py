"""A club's members as a league's organisers see them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from games.leagues.models import League
from games.leagues.players import divisions_of, overrides_in
from games.players.models import Player
from leaderboards.leagues.divisions import suggestion
from leaderboards.leagues.typical_times import latest_typical_times


class Member(NamedTuple):
    player: Player
    division: int
    suggested_division: int | None
    """None without a typical time."""
    typical_time_ms: int | None
    override_ms: int | None
    """For the rounds that have not opened."""


def members_by_name(league: League) -> QuerySet[Player]:
    return Player.objects.filter(memberships__club=league.club_id).order_by("name_key")


def describe(league: League, players: Sequence[Player]) -> list[Member]:
    divisions, overrides = divisions_of(league), overrides_in(league.schedule[-1])
    typical_times = latest_typical_times(league, [one.id for one in players])
    suggested = suggestion(league)
    return [
        Member(
            one,
            divisions.get(one.id, league.divisions),
            suggested.get(one.id),
            typical_times.get(one.id),
            overrides.get(one.id),
        )
        for one in players
    ]
