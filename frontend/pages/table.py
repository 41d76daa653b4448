"""The table's page: with a game on it, or laid and waiting for one."""

from datetime import date
from functools import partial
from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from frontend import openings
from frontend.errors import wants_json
from frontend.visitors import signed_in_player
from games.coach.hints import KINDS_WITH_HINTS
from games.daily.days import today
from games.log import Status
from games.players.models import Player
from games.store.models import Game, Kind
from games.store.reading import find_game
from leaderboards.standings.records import Record


@require_safe
def of_game(request: HttpRequest, game_id: str) -> HttpResponseBase:
    game, viewer = find_game(game_id), signed_in_player(request)
    context = _furniture(Kind(game.kind), is_player=game.player == viewer)
    opening = openings.of_game(game, viewer)
    context |= {"game": game, "opening": opening}
    if game.player == viewer and opening["state"]["game"]["status"] == Status.PLAYING:
        day = game.attempt.daily_id if game.kind == Kind.DAILY else None
        context["streak"] = streak_at_stake(game.player, Kind(game.kind), day)
    if "framed" in request.GET:
        return _framed(request, context)
    return render(request, "table/game.html", context)


def laid(request: HttpRequest, kind: Kind, template: str, **more: Any) -> HttpResponse:
    """All of the table but the cards, so that no loading is left for when the clock runs."""
    viewer = signed_in_player(request)
    streak = streak_at_stake(viewer, kind) if viewer else 0
    return render(request, template, _furniture(kind, is_player=True) | {"streak": streak} | more)


def streak_at_stake(player: Player, kind: Kind, day: date | None = None) -> int:
    """The length of the streak that losing a game would end. A daily is today's, or of `day`."""
    if kind == Kind.SOLO:
        run = Record.read(player.id, kind).win_streaks().current
        return run.length if run else 0
    if kind != Kind.DAILY:
        return 0
    record, day = Record.read(player.id, kind), day or today()
    run = record.daily_streaks()[0].current
    # Yesterday's attempt can still be running after today's is won.
    comes_before = run and run.last.day and run.last.day < day
    return run.length if run and comes_before and day not in record.void else 0


def dealt(request: HttpRequest, game: Game) -> HttpResponse:
    """The answer to a start. A laid table asks for JSON, and shows the cards straight from it."""
    if wants_json(request):
        return JsonResponse(openings.of_game(game, game.player))
    return redirect("game", game.id)


def wants_autoplay(request: HttpRequest) -> bool:
    return request.POST.get("autoplay") != "false"


def _framed(request: HttpRequest, context: dict[str, Any]) -> HttpResponseBase:
    """A case in the admin shows its game's replay in a frame."""
    view = partial(render, template_name="table/game.html", context=context | {"framed": True})
    return csp_replace({"frame-ancestors": ["'self'"]})(xframe_options_sameorigin(view))(request)


def _furniture(kind: Kind, *, is_player: bool) -> dict[str, Any]:
    return {
        "kind": kind,
        "is_player": is_player,
        "has_hints": is_player and kind in KINDS_WITH_HINTS,
    }
