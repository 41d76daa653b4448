"""Who may see what. Every page, route and socket asks here, and decides nothing itself."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from games.daily.models import OVERTIME, Daily
from games.log import Status
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Game


@dataclass(frozen=True, slots=True)
class Access:
    """What a viewer may have of a game, besides its progress, which is public."""

    cards: bool
    """The board, the layout and the moves."""
    log: bool
    """The deal number and the exported log."""

    def require_log(self) -> None:
        if not self.cards:
            raise sealed()
        if not self.log:
            raise Refusal("sealed", "A ranked game's log is held back until the game has ended")


def sealing_daily(deal: int, viewer: Player | None) -> Daily | None:
    """The daily that keeps `deal` from `viewer`, if there is one. This is the seal."""
    dailies = Daily.objects.filter(deal=deal, closes_at__gt=timezone.now() - OVERTIME)
    daily = dailies.first()
    if daily is None or viewer is None:
        return daily
    over = Q(game=None) | Q(game__snapshot__status__in=set(Status) - {Status.PLAYING})
    return None if daily.attempts.filter(over, player=viewer).exists() else daily


def access(game: Game, viewer: Player | None, *, ended: bool) -> Access:
    own = viewer is not None and viewer.id == game.player_id
    cards = own or sealing_daily(game.deal, viewer) is None
    return Access(cards=cards, log=cards and (ended or not game.ranked))


def sealed() -> Refusal:
    return Refusal("sealed", "This deal is sealed until your own attempt at the daily has ended")
