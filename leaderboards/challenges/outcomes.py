"""Reading challenges' outcomes from their placings, so that they follow rulings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from games.challenges.access import between
from games.challenges.models import Challenge
from games.competitions.changes import PLACE
from games.jobs.queue import waiting
from games.players.models import Player
from games.store.models import Game
from leaderboards.placings.models import Placing

_Ids = Collection[str] | QuerySet[Any, Any]


class Ending(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    IN_REVIEW = "in_review"
    """A win in it is held."""
    EXPIRED = "expired"
    """One of the two had not played by the close, so it counts for neither."""
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Outcome(NamedTuple):
    ending: Ending | None
    """None until it is decided."""
    winner: Player | None
    started: Counter[str]
    """How many of its deals each player has started, by id."""


class Score(NamedTuple):
    """From one player's side."""

    won: int
    lost: int
    drawn: int


def outcomes_of(challenges: Sequence[Challenge]) -> dict[Challenge, Outcome]:
    ids = [one.id for one in challenges]
    # This is read first, so that a challenge that has left it has its placings.
    unplaced = set(waiting(PLACE).filter(key__in=ids).values_list("key", flat=True))
    placings, started = _placings(ids), _games_started(ids)
    found = {}
    for one in challenges:
        ending = winner = None
        if one.cancelled:
            ending = Ending.WITHDRAWN if one.withdrawn else Ending.DECLINED
        elif not one.is_running and (placings[one.id] or one.id not in unplaced):
            ending, winner_id = _decide(placings[one.id], len(started[one.id]))
            if winner_id:
                winner = one.organiser if winner_id == one.organiser_id else one.opponent
        found[one] = Outcome(ending, winner, started[one.id])
    return found


def outcome_of(challenge: Challenge) -> Outcome:
    return outcomes_of([challenge])[challenge]


def score_between(player: Player, rival: Player) -> Score:
    ids = between(player, rival).filter(cancelled=False, closed=False).values("pk")
    started = _games_started(ids)
    decided = Counter(_decide(rows, len(started[one])) for one, rows in _placings(ids).items())
    won, lost = (decided[Ending.WON, one.id] for one in (player, rival))
    return Score(won, lost, drawn=decided[Ending.DRAWN, None])


class _Row(NamedTuple):
    player_id: str
    rank: int
    scored: bool
    final: bool


def _decide(placings: Collection[_Row], players: int) -> tuple[Ending, str | None]:
    """`players` counts those with a game. One whom a moderator has unranked has no placing."""
    if players < 2:
        return Ending.EXPIRED, None
    if not all(one.final for one in placings):
        return Ending.IN_REVIEW, None
    firsts = [one.player_id for one in placings if one.rank == 1 and one.scored]
    return (Ending.WON, firsts[0]) if len(firsts) == 1 else (Ending.DRAWN, None)


def _placings(ids: _Ids) -> dict[str, list[_Row]]:
    found = defaultdict(list)
    rows = Placing.objects.filter(competition__in=ids)
    for challenge_id, *row in rows.values_list("competition", *_Row._fields):
        found[challenge_id].append(_Row(*row))
    return found


def _games_started(ids: _Ids) -> dict[str, Counter[str]]:
    found = defaultdict[str, Counter[str]](Counter)
    games = Game.objects.filter(competition__in=ids).values_list("competition", "player")
    for challenge_id, player_id, count in games.annotate(Count("pk")):
        found[challenge_id][player_id] = count
    return found
