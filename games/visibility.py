"""Who may see what. Every page, route and socket gets the answer from this module."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.utils.module_loading import import_string

from games.modes import MODES
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Setup
from games.store.models import Game

SealRule = Callable[[Setup, Collection[str | None]], set[str | None]]
"""Given a setup and some viewers' ids, returns those from whom one mode hides it."""


@dataclass(frozen=True, slots=True)
class Access:
    """What a viewer may see of a game, besides its progress, which is public."""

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


def access(game: Game, viewer: Player | None, *, ended: bool) -> Access:
    own = viewer is not None and viewer.id == game.player_id
    cards = own or not is_sealed(game.setup, viewer)
    return Access(cards=cards, log=cards and (ended or not game.mode.ranked))


def sealed() -> Refusal:
    return Refusal(
        "sealed", gettext_noop("This deal is sealed until your own daily attempt or race has ended")
    )
