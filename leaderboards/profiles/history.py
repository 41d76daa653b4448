"""The list of a player's games."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.competitions.stops import StoppedBecause, stopped_among
from games.modes import kinds_where, ranked_kinds
from games.players.models import Player
from games.seals import sealed_among
from games.store.models import Game
from leaderboards.moderation.effects import why_not_counted
from leaderboards.results.models import Result
from leaderboards.results.visible import games_by


class ListedGame(NamedTuple):
    game: Game
    deal: int | None
    """None while it is hidden from the viewer, and for a game from a position."""
    why_not_counted: str
    """Blank if it counts, or has no result yet."""
    stopped: StoppedBecause | None


def games_of(
    player: Player,
    viewer: Player | None,
    *,
    kind: str | None = None,
    variant: str | None = None,
    status: str | None = None,
) -> QuerySet[Game]:
    """The newest first. Puzzles would crowd out the rest, so they are listed only by `kind`."""
    wanted = {"kind": kind, "variant": variant, "snapshot__status": status}
    games = games_by(player, viewer).filter(
        **{field: value for field, value in wanted.items() if value}
    )
    if not kind:
        games = games.filter(kind__in=kinds_where(lambda mode: mode.listed))
    return games.select_related("snapshot").order_by("-started_at", "id")


def begun(games: QuerySet[Game]) -> QuerySet[Game]:
    """Leaves out practice games in which no card has been moved."""
    return games.filter(Q(kind__in=ranked_kinds()) | Q(snapshot__moves__gt=0))


def listed(games: Iterable[Game], viewer: Player | None) -> list[ListedGame]:
    """A deal number is shown when `VisibleGame.access` would show it."""
    games = list(games)
    results = Result.objects.filter(game__in=[game.id for game in games])
    reasons = dict(results.values_list("pk", why_not_counted()))
    stopped = stopped_among(games)
    viewer_id = viewer.id if viewer else None
    others = {game.deal for game in games if game.deal and game.player_id != viewer_id}
    sealed = sealed_among(others, viewer)

    def deal_of(game: Game) -> int | None:
        hidden = game.deal in sealed or (game.mode.ranked and not game.snapshot.ended)
        return None if hidden else game.deal

    return [
        ListedGame(game, deal_of(game), reasons.get(game.id, ""), stopped.get(game.id))
        for game in games
    ]
