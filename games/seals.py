"""Seals: whose cards a viewer may not see, because it would help them in a ranked game."""

from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import datetime
from inspect import getmodule

from django.db.models import Exists, OuterRef, QuerySet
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

SEALED_AT_PAIRS = 10
"""A position that shares so many pairs with a deal counts as that deal. Others share about one."""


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


def sealed_among(deals: Collection[int], viewer: Player | None) -> set[int]:
    """The deal numbers that are sealed to the viewer, for a list that shows many."""
    viewer_id, found = viewer.id if viewer else None, set[int]()
    for rule, current_deals in _seal_rules() if deals else ():
        candidates = set(deals) & set(current_deals(viewer_id)) if current_deals else set(deals)
        found |= {deal for deal in candidates if rule(Setup.from_deal(deal), [viewer_id])}
    return found


def sealed() -> Refusal:
    return Refusal(
        "sealed", gettext_noop("This deal is sealed until your own attempt at it has ended")
    )
