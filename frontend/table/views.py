"""The game page, and the start page, which is the same table before the cards are dealt."""

from functools import partial
from typing import Any

import orjson
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.errors import wants_json
from frontend.table import initial_state
from frontend.table.presenting import Presentation, presentation_for, presentation_of
from games.access import VisibleGame, find_game
from games.competitions.models import Competition
from games.log import Status
from games.modes import Mode
from games.store.models import Game
from leaderboards.boards.streaks_at_stake import streak_at_stake


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponseBase:
    visible = find_game(game_id, signed_in_player(request))
    game, presentation = visible.game, presentation_of(visible)
    if visible.is_own and (elsewhere := presentation.played_at(game)) and not game.snapshot.ended:
        return redirect(elsewhere)
    context = _table_context(presentation, is_player=visible.is_own)
    initial = initial_state.of_game(visible)
    context |= {"game": game, "initial_state": initial}
    context |= {"variant": game.setup.variant, "strict": game.strict}
    if visible.is_own and initial["state"]["game"]["status"] == Status.PLAYING:
        context["streak"] = streak_at_stake(game)
    if "framed" in request.GET:
        return _framed(request, context)
    return render(request, "table/game.html", context)


@gzip_page
def render_start_page(
    request: HttpRequest,
    mode: Mode,
    template: str,
    within: type[Competition] | None = None,
    **more: Any,
) -> HttpResponse:
    """Everything but the cards, so that nothing is left to load once the clock is running.

    Unlike other pages it is compressed, because it gives BREACH nothing to find: it has no cards,
    and its CSRF token is masked anew for each response.
    """
    if "streak" not in more and (viewer := signed_in_player(request)):
        game = Game(player=viewer, kind=mode.key, started_at=timezone.now())
        more["streak"] = streak_at_stake(game)
    return render(
        request, template, _table_context(presentation_for(mode.key, within), is_player=True) | more
    )


def started_response(request: HttpRequest, game: Game) -> HttpResponse:
    """The response to starting a game. A start page asks for JSON, and deals without reloading."""
    if wants_json(request):
        state = orjson.dumps(initial_state.of_game(VisibleGame.own(game)))
        return HttpResponse(state, content_type="application/json")
    return redirect("game", game.id)


def _framed(request: HttpRequest, context: dict[str, Any]) -> HttpResponseBase:
    """A case in the admin shows its game's replay in a frame."""
    view = partial(render, template_name="table/game.html", context=context | {"framed": True})
    return csp_replace({"frame-ancestors": ["'self'"]})(xframe_options_sameorigin(view))(request)


def _table_context(presentation: Presentation, *, is_player: bool) -> dict[str, Any]:
    return {
        "presentation": presentation,
        "mode": presentation.mode,
        "is_player": is_player,
        "has_hints": is_player and presentation.mode.hints,
    }
