"""Recording what happens in a knockout. `activities` words it."""

from typing import Any

from games.activity.recording import record
from games.clubs.membership import ORGANISING_ROLES
from games.competitions.entry import still_admitted
from games.knockouts.models import Leg, Match, Seed

DRAWN = "knockout_drawn"
MATCH_OPENED = "match_opened"
MATCH_LEVEL = "match_level"
MATCH_DECIDED = "match_decided"
MATCH_RESTARTED = "match_restarted"
MATCH_DISPUTED = "match_disputed"
MATCH_REPORTED = "match_reported"
"""For the club's chat. If it reached inboxes, a round would use up the club's news for the day."""


def tell_opened(match: Match, leg: Leg) -> None:
    _tell_players(MATCH_OPENED, match, leg=leg.pk)


def tell_level(match: Match) -> None:
    _tell_players(MATCH_LEVEL, match)


def tell_decided(match: Match) -> None:
    assert match.winner is not None
    assert match.loser is not None
    result = {"match": match.number, "winner": match.winner.number, "loser": match.loser.number}
    _tell_players(MATCH_DECIDED, match, winner=match.winner.number)
    knockout = match.knockout
    record(MATCH_REPORTED, club_id=knockout.club_id, competition_id=knockout.id, result=result)


def tell_restarted(match: Match, staying: Seed) -> None:
    readers = still_admitted(match.knockout, [staying.player_id])
    record(MATCH_RESTARTED, competition_id=match.knockout_id, readers=readers, match=match.number)


def tell_disputed(match: Match) -> None:
    organisers = match.knockout.club.memberships.filter(role__in=ORGANISING_ROLES)
    readers = list(organisers.values_list("player_id", flat=True))
    record(MATCH_DISPUTED, competition_id=match.knockout_id, readers=readers, match=match.number)


def _tell_players(kind: str, match: Match, **params: Any) -> None:
    readers = still_admitted(match.knockout, match.player_ids)
    record(
        kind,
        competition_id=match.knockout_id,
        readers=readers,
        match=match.number,
        **params,
    )
