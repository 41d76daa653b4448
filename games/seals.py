"""Seals: whose cards a viewer may not see, because it would help them in a ranked game."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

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
    lifts_at: Callable[[Setup], datetime | None] = lambda setup: None
    """When the deal opens to everyone. None if it does not hide the deal until a set time."""
    current_among: Callable[[Collection[int]], Iterable[int]] | None = None
    """For a mode that hides too many to list. `current_deals` is then only compared with boards."""


def has_earned_the_deal(player: str) -> Q:
    """A filter for attempts whose players may see a shared deal while it is open.

    `player` is the path to an attempt's player. Ending an attempt is not enough for a newcomer,
    because anyone can be one in a private window.
    """
    ended = Q(game=None) | Q(game__snapshot__status__in=set(Status) - {Status.PLAYING})
    established = Q(**{f"{player}__has_record": True}) | Q(**{f"{player}__is_staff": True})
    return Q(game__snapshot__status=Status.WON) | (ended & established)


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


def sealed_until(setup: Setup, viewer: Player | None) -> datetime | None:
    """When a deal that is sealed to the viewer opens to everyone. Otherwise None."""
    times = [at for seal in _seals() if (at := seal.lifts_at(setup))]
    return max(times) if times and is_sealed(setup, viewer) else None


def require_unsealed(start: Board, viewer: Player | None, later: Sequence[Board] = ()) -> None:
    """Raises `sealed` if the solver's view of a board could help anyone in a ranked game.

    `later` are boards that were reached from `start`, if the solver is to look at those too.
    """
    if _sealed_by_a_mode(start, [viewer.id if viewer else None]):
        raise Refusal(
            "sealed",
            gettext_noop(
                "This position is too close to the deal of a daily or a tournament that is still "
                "open. It is sealed until you have won that deal, or until the close"
            ),
        )
    require_not_playing(start, viewer, later)


def require_not_playing(start: Board, viewer: Player | None, later: Sequence[Board] = ()) -> None:
    """The part of `require_unsealed` that is about the viewer's own running games."""
    for game in _running_ranked_games(viewer.id) if viewer else ():
        if _is_close_to_deal_of(game, start) or _is_close_to_board_of(game, [start, *later]):
            raise Refusal(
                "sealed",
                gettext_noop(
                    "This position is too close to a ranked game that you are playing. It is "
                    "sealed until that game has ended"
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
        for seal in _seals():
            for deal in deals_close_to(board, seal.current_deals(None)):
                found |= seal.sealed_to(Setup.from_deal(deal), viewer_ids)
    return found


def _is_close_to_deal_of(game: Game, board: Board) -> bool:
    return game.deal is not None and bool(deals_close_to(board, [game.deal]))


def _is_close_to_board_of(game: Game, boards: Sequence[Board]) -> bool:
    # A game whose log is damaged can never be ranked.
    with suppress(BadEvent):
        state = replay(game).state
        # Every board that undo or play can reach has only pairs out of sequence that the deal had.
        return any_is_close(boards, state.board) or any_is_close(boards, state.layout)
    return False


def _running_ranked_games(player_id: str) -> QuerySet[Game]:
    ranked = [one.id for one in open_games_of(player_id) if one.kind in ranked_kinds()]
    return Game.objects.filter(pk__in=ranked) if ranked else Game.objects.none()


def _seals() -> list[Seal]:
    return declared("seal", "SEALS")


def sealed_among(deals: Collection[int], viewer: Player | None) -> set[int]:
    """The deal numbers that are sealed to the viewer, for a list that shows many."""
    viewer_id, found = viewer.id if viewer else None, set[int]()
    for seal in _seals() if deals else ():
        current = seal.current_among(deals) if seal.current_among else seal.current_deals(viewer_id)
        candidates = set(deals) & set(current)
        found |= {one for one in candidates if seal.sealed_to(Setup.from_deal(one), [viewer_id])}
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
        "sealed",
        gettext_noop(
            "This deal is sealed while it is played for a rank. It opens to you when you have won "
            "it, and to everyone at the close"
        ),
    )
