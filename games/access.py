"""Who may see which games."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.module_loading import import_string

from games.modes import MODES
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.seals import is_sealed, sealed
from games.store.models import Game


@dataclass(frozen=True, slots=True)
class Access:
    """What a viewer may see of a game, besides its progress."""

    cards: bool
    """The board, the layout and the moves."""
    log: bool
    """The deal number and the exported log."""

    def require_log(self) -> None:
        if not self.cards:
            raise sealed()
        if not self.log:
            raise Refusal(
                "sealed", gettext_noop("A ranked game's log is hidden until the game has ended")
            )


BlindRule = Callable[[], QuerySet[Game]]


def visible_games(viewer: Player | None, field: str = "game") -> Q:
    """A filter that leaves out other players' blind games. Every list and count of games needs it.

    `field` leads to the game: "game" for a result or a snapshot, and "pk" for a game itself.
    """
    visible = Q()
    for mode in MODES.values():
        if mode.blind is not None:
            rule: BlindRule = import_string(mode.blind)
            hidden = rule().exclude(player=viewer) if viewer else rule()
            visible &= ~Q(**{f"{field}__in": hidden.values("pk")})
    return visible


def is_hidden(game: Game, viewer: Player | None) -> bool:
    """Whether it is another player's blind game. Only a mode that can be blind costs a query."""
    if game.mode.blind is None or (viewer is not None and viewer.id == game.player_id):
        return False
    rule: BlindRule = import_string(game.mode.blind)
    return rule().filter(pk=game.pk).exists()


def require_visible(game: Game, viewer: Player | None) -> None:
    if is_hidden(game, viewer):
        raise Refusal(
            "sealed", gettext_noop("This game is hidden until its blind tournament has closed")
        )


def access(game: Game, viewer: Player | None, *, ended: bool) -> Access:
    """Raises `sealed` for a hidden game, of which the viewer may see nothing."""
    require_visible(game, viewer)
    own = viewer is not None and viewer.id == game.player_id
    cards = own or not is_sealed(game.setup, viewer)
    return Access(cards=cards, log=cards and (ended or not game.mode.ranked))
