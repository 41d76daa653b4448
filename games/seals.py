"""Seals: whose cards a viewer may not see, because it would help them in a ranked game."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet

from games.infra.declarations import declared
from games.log import BadEvent, Status
from games.modes import ranked_kinds
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Board, Setup
from games.rules.resemblance import CLOSE_AT_PAIRS, any_is_close, deals_close_to
from games.store.models import Game
from games.store.reading import open_games_of, replay


class Seal(NamedTuple):
    """How a mode hides the deals that its players share. Its `seal.py` lists one as `SEALS`."""

    sealed_to: Callable[[Setup, Collection[str | None]], set[str | None]]
    """Given a numbered deal and some viewers' ids, returns those from whom it is hidden."""
    current_deals: Callable[[str | None], Iterable[int]]
    """Every number that it might now hide from the viewer with this id."""


def sealed_to(setup: Setup, viewer_ids: Collection[str | None]) -> set[str | None]:
    """The viewers who may not see these cards in any game. `None` is a visitor with no player."""
    if setup.position is not None:
        return _position_sealed_to(setup.position, viewer_ids)
    allowed = set(viewer_ids)
    for seal in _seals():
        if allowed:
            allowed -= seal.sealed_to(setup, allowed)
    return set(viewer_ids) - allowed


def is_sealed(setup: Setup, viewer: Player | None) -> bool:
    return bool(sealed_to(setup, [viewer.id if viewer else None]))


def require_unsealed(start: Board, viewer: Player | None, later: Sequence[Board] = ()) -> None:
    """Raises `sealed` if the solver's view of a board could help the viewer in a ranked game.

    `later` are boards that were reached from `start`, if the solver is to look at those too.
    """
    viewer_id = viewer.id if viewer else None
    running = list(_running_ranked_games(viewer_id)) if viewer_id else []
    if _sealed_by_a_mode(start, [viewer_id]) or any(
        _is_close_to_deal_of(game, start) or _is_close_to_board_of(game, [start, *later])
        for game in running
    ):
        raise Refusal(
            "sealed",
            gettext_noop(
                "This position is too close to a ranked deal that you are playing, or can still "
                "play. It is sealed until your own game has ended"
            ),
        )


def _position_sealed_to(board: Board, viewer_ids: Collection[str | None]) -> set[str | None]:
    """Those to whom a deal that the board is close to is sealed, or who are playing one ranked."""
    if len(board.pairs()) < CLOSE_AT_PAIRS:
        return set()
    found = _sealed_by_a_mode(board, viewer_ids)
    for viewer_id in filter(None, set(viewer_ids) - found):
        if any(_is_close_to_deal_of(game, board) for game in _running_ranked_games(viewer_id)):
            found.add(viewer_id)
    return found


def _sealed_by_a_mode(board: Board, viewer_ids: Collection[str | None]) -> set[str | None]:
    found: set[str | None] = set()
    if len(board.pairs()) >= CLOSE_AT_PAIRS:
        for rule, current_deals in _seals():
            for deal in deals_close_to(board, current_deals(None)):
                found |= rule(Setup.from_deal(deal), viewer_ids)
    return found


def _is_close_to_deal_of(game: Game, board: Board) -> bool:
    return game.deal is not None and bool(deals_close_to(board, [game.deal]))


def _is_close_to_board_of(game: Game, boards: Sequence[Board]) -> bool:
    # A game whose log is damaged can never be ranked.
    with suppress(BadEvent):
        return any_is_close(boards, replay(game).state.board)
    return False


def _running_ranked_games(player_id: str) -> QuerySet[Game]:
    ranked = [one.id for one in open_games_of(player_id) if one.kind in ranked_kinds()]
    return Game.objects.filter(pk__in=ranked) if ranked else Game.objects.none()


def _seals() -> list[Seal]:
    return declared("seal", "SEALS")


def sealed_among(deals: Collection[int], viewer: Player | None) -> set[int]:
    """The deal numbers that are sealed to the viewer, for a list that shows many."""
    viewer_id, found = viewer.id if viewer else None, set[int]()
    for rule, current_deals in _seals() if deals else ():
        candidates = set(deals) & set(current_deals(viewer_id))
        found |= {deal for deal in candidates if rule(Setup.from_deal(deal), [viewer_id])}
    return found


def sealed_to_anyone(deals: Collection[int]) -> set[int]:
    """Those that are sealed to a visitor, or that anyone is playing for a rank."""
    ranked = Game.objects.filter(
        deal__in=deals, kind__in=ranked_kinds(), snapshot__status=Status.PLAYING
    )
    playing = {deal for deal in ranked.values_list("deal", flat=True).distinct() if deal}
    return playing | sealed_among(deals, None)


def sealed() -> Refusal:
    return Refusal(
        "sealed", gettext_noop("This deal is sealed until your own attempt at it has ended")
    )
