"""Who may see what. Every page, route and socket asks here, and decides nothing itself."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from games.daily.models import OVERTIME, Daily
from games.log import Status
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Game, Kind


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


def sealed_to(deal: int, viewer_ids: Collection[str | None]) -> set[str | None]:
    """Those of the viewers from whom `deal` is kept. `None` is a visitor. This is the seal."""
    players = [viewer_id for viewer_id in viewer_ids if viewer_id]
    if (daily := daily_under_seal(deal)) is not None:
        over = Q(game=None) | Q(game__snapshot__status__in=set(Status) - {Status.PLAYING})
        done = daily.attempts.filter(over, player_id__in=players)
        return set(viewer_ids) - set(done.values_list("player_id", flat=True))
    racing = Game.objects.filter(deal=deal, kind=Kind.RACE, snapshot__status=Status.PLAYING)
    return set(racing.filter(player_id__in=players).values_list("player_id", flat=True))


def is_sealed(deal: int, viewer: Player | None) -> bool:
    return bool(sealed_to(deal, [viewer.id if viewer else None]))


def daily_under_seal(deal: int) -> Daily | None:
    return Daily.objects.filter(deal=deal, closes_at__gt=timezone.now() - OVERTIME).first()


def access(game: Game, viewer: Player | None, *, ended: bool) -> Access:
    own = viewer is not None and viewer.id == game.player_id
    cards = own or not is_sealed(game.deal, viewer)
    return Access(cards=cards, log=cards and (ended or not game.ranked))


def sealed() -> Refusal:
    return Refusal("sealed", "This deal is sealed until your own daily attempt or race has ended")
