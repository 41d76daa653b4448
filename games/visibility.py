"""Who may see what. Every page, route and socket gets the answer from this module."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from inspect import getmodule

from django.db.models import Q, QuerySet
from django.utils.module_loading import import_string

from games.modes import MODES
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Setup
from games.store.models import Game

SealRule = Callable[[Setup, Collection[str | None]], set[str | None]]
"""Given a setup and some viewers' ids, returns those from whom one mode hides it."""
BlindRule = Callable[[], QuerySet[Game]]
"""Returns the games of one mode whose progress and result only their own player may see now."""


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


def sealed_to(setup: Setup, viewer_ids: Collection[str | None]) -> set[str | None]:
    """The viewers who may not see these cards in any game. `None` is a visitor with no player."""
    allowed = set(viewer_ids)
    for mode in MODES.values():
        if mode.seal is not None and allowed:
            rule: SealRule = import_string(mode.seal)
            allowed -= rule(setup, allowed)
    return set(viewer_ids) - allowed


def is_sealed(setup: Setup, viewer: Player | None) -> bool:
    return bool(sealed_to(setup, [viewer.id if viewer else None]))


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


def sealed_among(deals: Collection[int], viewer: Player | None) -> set[int]:
    """The deal numbers that are sealed to the viewer, for a list that shows many.

    A seal rule's module can have a function `current_deals(viewer_id)`, which returns every number
    that the rule might hide from that viewer now. Without one, the rule is asked about each.
    """
    viewer_id, found = viewer.id if viewer else None, set[int]()
    for path in (mode.seal for mode in MODES.values() if mode.seal and deals):
        rule: SealRule = import_string(path)
        current_deals = getattr(getmodule(rule), "current_deals", None)
        candidates = set(deals) & set(current_deals(viewer_id)) if current_deals else set(deals)
        found |= {deal for deal in candidates if rule(Setup.from_deal(deal), [viewer_id])}
    return found


def access(game: Game, viewer: Player | None, *, ended: bool) -> Access:
    """Raises `sealed` for a hidden game, of which the viewer may see nothing."""
    require_visible(game, viewer)
    own = viewer is not None and viewer.id == game.player_id
    cards = own or not is_sealed(game.setup, viewer)
    return Access(cards=cards, log=cards and (ended or not game.mode.ranked))


def sealed() -> Refusal:
    return Refusal(
        "sealed", gettext_noop("This deal is sealed until your own attempt at it has ended")
    )
