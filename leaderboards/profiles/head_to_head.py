"""How a viewer has done against another player, on the deals that both played for a rank."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from games.access import listed_for
from games.competitions.models import Removal
from games.log import Status
from games.modes import kinds_where
from games.players.models import Player
from games.tournaments.models import RankBy
from leaderboards.moderation.effects import why_not_counted
from leaderboards.results.models import Result
from leaderboards.scoring.orders import race_places

MAX_DEALS = 200
"""Only so many of the latest shared deals are compared."""


class HeadToHead(NamedTuple):
    """From the viewer's side."""

    wins: int
    losses: int
    ties: int

    @property
    def decided(self) -> int:
        return self.wins + self.losses

    @property
    def deals(self) -> int:
        return self.decided + self.ties


class _Performance(NamedTuple):
    won: bool
    time_ms: int
    moves: int
    score: int
    rank_by: str | None

    @property
    def played(self) -> bool:
        return self.moves > 0


def head_to_head(viewer: Player, other: Player) -> HeadToHead:
    """A deal is left out unless both results count, and the viewer may see the other's."""
    if viewer == other or not (own := _games_on_shared_deals(viewer)):
        return HeadToHead(0, 0, 0)
    theirs = _games_on_shared_deals(other)
    their_deals = {deal for deal, _ in theirs}
    latest = set(list(dict.fromkeys(deal for deal, _ in own if deal in their_deals))[:MAX_DEALS])
    found = _counted([game for deal, game in own + theirs if deal in latest], viewer)
    pairs = [
        (mine, against)
        for (player_id, occasion), mine in found.items()
        if player_id == viewer.id and (against := found.get((other.id, occasion)))
    ]
    leads = Counter(_lead(*pair) for pair in pairs if any(one.played for one in pair))
    return HeadToHead(wins=leads[1], losses=leads[-1], ties=leads[0])


def _games_on_shared_deals(player: Player) -> list[tuple[int | None, str]]:
    """Each one's deal and id, the latest first. An index has all that this reads."""
    kinds = kinds_where(lambda mode: mode.ranked and mode.idle_timeout is None)
    results = Result.objects.filter(player=player, kind__in=kinds)
    return list(results.order_by("-finished_at").values_list("deal", "game"))


def _counted(game_ids: Collection[str], viewer: Player) -> dict[tuple[str, object], _Performance]:
    """By player, and by the daily or the competition's deal that it was played in."""
    if not game_ids:
        return {}
    disqualified = Removal.objects.filter(
        competition=OuterRef("game__competition"), player=OuterRef("player")
    )
    annulled = (
        Q(game__competition__cancelled=True) | Q(game__stopped__isnull=False) | Exists(disqualified)
    )
    results = listed_for(viewer, Result.objects.filter(pk__in=game_ids))
    # An attempt at the daily counts for its day, whatever becomes of a race that it was part of.
    counted = results.alias(why=why_not_counted()).filter(Q(day__isnull=False) | ~annulled, why="")
    rows = counted.values(
        *("player", "day", "status", "time_ms", "moves", "score"),
        competition=F("game__competition"),
        number=F("game__tournament_game__number"),
        rank_by=F("game__competition__tournament__rank_by"),
    )
    return {
        (row["player"], row["day"] or (row["competition"], row["number"])): _Performance(
            row["status"] == Status.WON, row["time_ms"], row["moves"], row["score"], row["rank_by"]
        )
        for row in rows
    }


def _lead(mine: _Performance, theirs: _Performance) -> int:
    """1, 0 or -1. It goes as in a race, unless their tournament ranks by score or by moves."""
    if mine.rank_by == RankBy.SCORE:
        margin = mine.score - theirs.score
    elif mine.rank_by == RankBy.MOVES and mine.won and theirs.won:
        margin = theirs.moves - mine.moves
    else:
        places = race_places({"mine": mine, "theirs": theirs})
        margin = places["theirs"] - places["mine"]
    return (margin > 0) - (margin < 0)
