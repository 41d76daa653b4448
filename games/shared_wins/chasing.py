"""Finding a shared win, and starting a game against it."""

from games.access import VisibleGame, find_game, seen_by
from games.log import Status
from games.players.models import Player
from games.refusal import Refusal, gettext_noop, refusal_from
from games.shared_wins.models import Chase
from games.solo.starting import start_practice
from games.store.models import Game


def find_win(game_id: str, viewer: Player | None) -> VisibleGame:
    """Like `find_game`, but it also refuses a game that was not won."""
    visible = find_game(game_id, viewer, "snapshot")
    if visible.game.snapshot.status != Status.WON:
        raise Refusal(
            "not_found", gettext_noop("This game has not been won, so it has no time to beat")
        )
    return visible


def is_public(win: Game) -> bool:
    """Whether its link works for everyone, at least once its deal has opened."""
    return refusal_from(seen_by, None, win) is None


def start_chase(player: Player, win: Game, *, autoplay: bool) -> Game:
    """Raises `sealed` as any practice does."""
    return start_practice(
        player, win.setup, autoplay=autoplay, along_with=lambda game: Chase(game=game, win=win)
    )
