"""The win that a game's splits are measured against."""

from contextlib import suppress
from typing import NamedTuple

from games.access import VisibleGame, listed_for
from games.log import BadEvent
from games.log.history import ProgressPoint
from games.seals import is_sealed
from games.store.summaries import summary_of
from leaderboards.boards.ghosts import fastest_wins_among, shared_win_of
from leaderboards.comparing.own_games import other_results_on_deal
from leaderboards.results.models import Result


class Rival(NamedTuple):
    result: Result
    progress: list[ProgressPoint]
    is_shared: bool
    """Whether the game was started from this win's “Beat my time” link."""


def rival_of(visible: VisibleGame, fastest_other: Result | None) -> Rival | None:
    """The shared win, or else the player's own fastest on the deal, or else the fastest of all."""
    shared = shared_win_of(visible)
    if win := shared or _own_fastest(visible) or fastest_other:
        with suppress(BadEvent):
            return Rival(win, summary_of(win.game_id, win.hash).progress, win == shared)
    return None


def _own_fastest(visible: VisibleGame) -> Result | None:
    """A ranked game is a first look at its deal, so it is not measured against later practice."""
    game = visible.game
    if game.mode.ranked or game.deal is None or is_sealed(game.setup, visible.viewer):
        return None
    own = listed_for(visible.viewer, other_results_on_deal(game.player, game))
    return fastest_wins_among(own).first()
