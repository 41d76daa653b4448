"""The table's page: with a game on it, or laid and waiting for one."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import date as format_date
from django.urls import reverse
from django.views.decorators.http import require_safe

from frontend import shapes
from frontend.errors import wants_json
from frontend.visitors import signed_in_player
from games.coach.hints import KINDS_WITH_HINTS
from games.daily.models import Attempt
from games.players.models import Player
from games.store.models import Game, Kind
from games.store.reading import find_game, replay
from games.visibility import access


@require_safe
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game, viewer = find_game(game_id), signed_in_player(request)
    context = _furniture(Kind(game.kind), is_player=game.player == viewer)
    opening = _opening(game, viewer)
    return render(request, "table/game.html", context | {"game": game, "opening": opening})


def laid(request: HttpRequest, kind: Kind, template: str, **more: Any) -> HttpResponse:
    """All of the table but the cards, so that no loading is left for when the clock runs."""
    return render(request, template, _furniture(kind, is_player=True) | more)


def dealt(request: HttpRequest, game: Game) -> HttpResponse:
    """The answer to a start. A laid table asks for JSON, and shows the cards straight from it."""
    if wants_json(request):
        return JsonResponse(_opening(game, game.player))
    return redirect("game", game.id)


def wants_autoplay(request: HttpRequest) -> bool:
    return request.POST.get("autoplay") != "false"


def title_of(game: Game) -> str:
    if (attempt := Attempt.objects.filter(game=game).first()) is not None:
        return f"Daily, {format_date(attempt.daily_id, 'j F')}"
    return Kind(game.kind).label


def _opening(game: Game, viewer: Player | None) -> dict[str, Any]:
    events, state = replay(game)
    frame = shapes.state_frame(game, events, state, access(game, viewer, ended=state.ended))
    return {"url": reverse("game", args=[game.id]), "title": title_of(game), "state": frame}


def _furniture(kind: Kind, *, is_player: bool) -> dict[str, Any]:
    return {
        "kind": kind,
        "is_player": is_player,
        "has_hints": is_player and kind in KINDS_WITH_HINTS,
    }
