"""What a league keeps about its players: divisions, overridden handicaps, and who has left."""

from collections.abc import Collection, Mapping

from django.db import transaction

from games.clubs.membership import is_member
from games.clubs.models import Club
from games.competitions.activities import tell
from games.infra.bulk import Rows, insert
from games.jobs.queue import enqueue
from games.leagues import changes
from games.leagues.models import Assignment, League, Override, Round
from games.outages.heartbeat import confirmed_now
from games.players.models import Player
from games.refusal import Malformed, Refusal, excerpt, gettext_noop

NEW_DIVISION = "new_division"
"""The kind of activity."""

HANDICAPS_MS = range(10_000, 3_600_001)


def divisions_of(league: League) -> dict[str, int]:
    """By player id, for those who have been assigned one."""
    return dict(league.assignments.values_list("player", "division"))


def overrides_in(one_round: Round) -> dict[str, int]:
    """By player id, those that are in force in it."""
    so_far = Override.objects.filter(
        first_round__league=one_round.league_id, first_round__number__lte=one_round.number
    )
    latest = dict(so_far.order_by("first_round__number").values_list("player", "time_ms"))
    return {player_id: time_ms for player_id, time_ms in latest.items() if time_ms}


@transaction.atomic
def assign(league: League, organiser: Player, divisions: Mapping[str, int]) -> None:
    """All play the same deals, so a player's earlier rounds move with them."""
    changes.lock_for(league, organiser)
    if league.divisions == 1:
        raise Malformed(gettext_noop("This league has no divisions"))
    for division in divisions.values():
        check_division(league, division)
    _require_members(league, divisions)
    _store_divisions(league, divisions_of(league) | dict(divisions))
    changes.save(league)


def check_division(league: League, division: int) -> None:
    if not 1 <= division <= league.divisions:
        raise Malformed(
            gettext_noop("The division must be from 1 to %(max)d"), max=league.divisions
        )


def require_handicaps(league: League) -> None:
    if not league.handicaps:
        raise Malformed(gettext_noop("This league has no handicaps"))


@transaction.atomic
def override(league: League, organiser: Player, times_ms: Mapping[str, int | None]) -> None:
    """From the next round to open. None gives the player their typical time again."""
    changes.lock_for(league, organiser)
    require_handicaps(league)
    if any(one is not None and one not in HANDICAPS_MS for one in times_ms.values()):
        raise Malformed(gettext_noop("A handicap is a time from 10 seconds to an hour"))
    _require_members(league, times_ms)
    if (upcoming := league.next_round) is None:
        raise Refusal("already_open", gettext_noop("The last round has opened, so handicaps stay"))
    _store_overrides(upcoming, times_ms)


def carry_over(league: League, following: League, divisions: Mapping[str, int]) -> None:
    """Give a new season its divisions, and the overrides that the last one ended with."""
    members = _member_ids(league)
    _store_divisions(following, {one: divisions[one] for one in members & divisions.keys()})
    tell(following, NEW_DIVISION)
    overrides = overrides_in(league.schedule[-1])
    _store_overrides(
        following.schedule[0], {one: overrides[one] for one in members & overrides.keys()}
    )


def follow_membership(club: Club, player: Player, **_: object) -> None:
    """Whoever leaves is out of the club's unfinished leagues, until they come back."""
    for league in League.objects.filter(club=club, closes_at__gt=confirmed_now()):
        if is_member(club, player):
            league.departures.filter(player=player).delete()
            changes.queue_estimates(league)
        else:
            league.departures.get_or_create(player=player)
        enqueue(changes.UPDATE_TABLE, league.id)


def _store_divisions(league: League, divisions: Mapping[str, int]) -> None:
    league.assignments.all().delete()
    rows = [(league.id, *one) for one in divisions.items() if one[1] < league.divisions]
    insert(Rows(Assignment, ("league", "player", "division"), rows))


def _store_overrides(first_round: Round, times_ms: Mapping[str, int | None]) -> None:
    Override.objects.bulk_create(
        [
            Override(first_round=first_round, player_id=one, time_ms=times_ms[one])
            for one in times_ms
        ],
        update_conflicts=True,
        unique_fields=["first_round", "player"],
        update_fields=["time_ms"],
    )


def _require_members(league: League, player_ids: Collection[str]) -> None:
    if strangers := set(player_ids) - _member_ids(league):
        raise Malformed(
            gettext_noop("The club has no member with the id %(id)s"), id=excerpt(min(strangers))
        )


def _member_ids(league: League) -> set[str]:
    return set(league.club.memberships.values_list("player", flat=True))
