"""What a page needs to show a game: its state, its URL and its title."""

from typing import Any

from django.urls import reverse

from frontend.table import schemas
from frontend.table.presenting import presentation_of
from games import log
from games.access import VisibleGame
from games.competitions.stops import why_stopped
from games.store.summaries import verified_log


def of_game(visible: VisibleGame) -> dict[str, Any]:
    """Its events are JSON text already, so write it with orjson."""
    presentation, verified = presentation_of(visible), verified_log(visible.game)
    events, title = verified.later_events_for_page(), presentation.title(visible)
    shown = {"ranked_by": presentation.ranked_by(visible), **presentation.first_state(visible)}
    return _state(visible, verified.state, events, title) | shown


def at_start(visible: VisibleGame, first: log.GameState, title: str) -> dict[str, Any]:
    """For the player of a game that has just been dealt. It makes no query."""
    return _state(visible, first, [], title)


def _state(
    visible: VisibleGame, state: log.GameState, events: object, title: str
) -> dict[str, Any]:
    game = visible.game
    access = visible.access(ended=state.ended)
    frame = schemas.state_frame(game, events, state, access, why_stopped(game, state.status))
    return {"url": reverse("game", args=[game.id]), "title": title, "state": frame}
