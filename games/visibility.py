"""Who may see what. Every page, route and socket gets the answer from this module."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from inspect import getmodule

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from games.log import Status
from games.modes import MODES, ranked_kinds
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Board, Setup
from games.rules.deals import shared_pairs
from games.store.models import Game, Snapshot
from games.store.reading import may_run

SealRule = Callable[[Setup, Collection[str | None]], set[str | None]]
"""Given a numbered deal and some viewers' ids, returns those from whom one mode hides it."""
CurrentDeals = Callable[[str | None], Iterable[int]]
"""`current_deals` in a seal rule's module: every number that the rule might now hide from a viewer.

Without it, a list asks the rule about each of its deals, and positions from the mode's deals are
sealed only to those who are playing them.
"""
BlindRule = Callable[[], QuerySet[Game]]
"""Returns the games of one mode whose progress and result only their own player may see now."""

SEALED_AT_PAIRS = 10
"""A position that shares so many pairs with a deal counts as that deal. Others share about one."""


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
    if setup.position is not None:
        return _position_sealed_to(setup.position, viewer_ids)
    allowed = set(viewer_ids)
    for mode in MODES.values():
        if mode.seal is not None and allowed:
            rule: SealRule = import_string(mode.seal)
            allowed -= rule(setup, allowed)
    return set(viewer_ids) - allowed


def is_sealed(setup: Setup, viewer: Player | None) -> bool:
    return bool(sealed_to(setup, [viewer.id if viewer else None]))


def require_unsealed(board: Board, viewer: Player | None) -> None:
    """Raises `sealed` if the solver's view of `board` could help the viewer in a ranked game."""
    if _position_sealed_to(board, [viewer.id if viewer else None]):
        raise Refusal(
            "sealed",
            gettext_noop(
                "This position is too close to a ranked deal that you are playing, or can still "
                "play. It is sealed until your own game has ended"
            ),
        )


def _position_sealed_to(board: Board, viewer_ids: Collection[str | None]) -> set[str | None]:
    """Those to whom a deal that the board resembles is sealed, or who are playing one ranked."""
    found: set[str | None] = set()
    if len(board.pairs()) < SEALED_AT_PAIRS:
        return found

    def resembles(deal: int) -> bool:
        return shared_pairs(board, deal) >= SEALED_AT_PAIRS

    for rule, current_deals in _seal_rules():
        for deal in filter(resembles, current_deals(None) if current_deals else ()):
            found |= rule(Setup.from_deal(deal), viewer_ids)
    for viewer_id in filter(None, set(viewer_ids) - found):
        playing = _ranked_deals_in_play(viewer_id, timezone.now())
        if any(deal and resembles(deal) for deal in playing):
            found.add(viewer_id)
    return found


def _ranked_deals_in_play(player_id: str, now: datetime) -> QuerySet[Game, int | None]:
    is_open = Snapshot.objects.filter(game=OuterRef("pk"), status=Status.PLAYING)
    games = Game.objects.filter(Exists(is_open), may_run(player_id, now), kind__in=ranked_kinds())
    return games.values_list("deal", flat=True)


def _seal_rules() -> Iterator[tuple[SealRule, CurrentDeals | None]]:
    for path in (mode.seal for mode in MODES.values() if mode.seal):
        rule: SealRule = import_string(path)
        yield rule, getattr(getmodule(rule), "current_deals", None)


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
    """The deal numbers that are sealed to the viewer, for a list that shows many."""
    viewer_id, found = viewer.id if viewer else None, set[int]()
    for rule, current_deals in _seal_rules() if deals else ():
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
