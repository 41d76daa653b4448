"""Holding a win off the leaderboards until a moderator has cleared or struck it.

A hold is a ruling by the site. It is decided once, so no rebuild and no later setting changes it.
"""

from typing import Any

from django.db import transaction

from games.players.locking import lock_player
from games.store.models import Game
from leaderboards.moderation.cases import open_case_on_flags
from leaderboards.moderation.effects import reviews
from leaderboards.moderation.models import Action, CheatFlag, Ruling
from leaderboards.moderation.telling import tell_of_ruling
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.game_results import NewWin
from leaderboards.scoring.cheat_detection import is_too_fast


@transaction.atomic
def hold(game: Game, kind: CheatFlag.Kind, params: dict[str, Any], group: str = "") -> None:
    """Hold a win and open its case, with a flag as the evidence. Each kind holds a win once.

    If a moderator has reviewed the win already, the hold takes effect only if that is reversed.
    """
    lock_player(game.player_id)
    if game.cheat_flags.filter(kind=kind, hold__isnull=False).exists():
        return
    ruling = Ruling.objects.create(action=Action.HOLD, player_id=game.player_id, game=game)
    review = reviews().filter(game=game).order_by("id").first()
    evidence = {"params": params, "group": group, "hold": ruling, "answer": review}
    game.cheat_flags.update_or_create(kind=kind, defaults=evidence)
    if review is None and game.cheat_flags.filter(hold__isnull=False).count() == 1:
        tell_of_ruling(ruling)
    open_case_on_flags(game)
    queue_game_for_ranking(game)


def hold_if_too_fast(win: NewWin, **_: object) -> None:
    if is_too_fast(moves_made=win.moves_made, time_ms=win.time_ms, pace=win.review_pace):
        moves, time_ms = win.moves_made, win.time_ms
    elif win.self_timed.is_too_fast(win.review_pace):
        moves, time_ms = win.self_timed
    else:
        return
    hold(win.game, CheatFlag.Kind.PACE, {"moves": moves, "seconds": time_ms / 1000})
