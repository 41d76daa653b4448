"""Starting solo games. Only a POST starts one, so a link preview never does."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.handler import client_ip
from frontend.solo.forms import SoloForm
from frontend.table.views import render_start_page, started_response
from games.modes import SOLO
from games.play.ranked_deals import ranked_variants
from games.players.models import Player
from games.players.rate_limits import count_start
from games.solo import starting
from games.solo.choices import SoloChoice, last_choice
from games.solver import Difficulty
from games.store.models import Game
from leaderboards.boards.streaks_at_stake import (
    streak_at_stake,
    streak_lost_by_resigning,
    streak_of,
)


@require_http_methods(["GET", "HEAD", "POST"])
def solo(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _solo_start_page(request)
    form = SoloForm(request.POST)
    choice, player = form.choice(), player_or_new_guest(request)
    count_start(player.id, client_ip(request))
    game = starting.start_solo(
        player,
        choice,
        autoplay=form.cleaned_data["autoplay"],
        resigns=form.cleaned_data["resigns"],
    )
    return started_response(request, game)


def _solo_start_page(request: HttpRequest) -> HttpResponse:
    """It offers the choices in its URL or, if there are none, those of the last solo game."""
    viewer, form = signed_in_player(request), SoloForm(request.GET)
    choice = last_choice(viewer) if viewer and not form.has_changed() else form.choice()
    context: dict[str, Any] = {
        "choice": choice,
        "variant": choice.variant,
        "strict": choice.strict,
        "variants": ranked_variants(),
        "difficulties": list(Difficulty),
    }
    if choice.strict:
        context["level"] = choice.difficulty_for(viewer) if viewer else Difficulty.EASY
    if viewer:
        context |= _streaks_at_stake(viewer, choice)
    return render_start_page(request, SOLO, "solo/start.html", **context)


def _streaks_at_stake(player: Player, choice: SoloChoice) -> dict[str, Any]:
    """Of the game that is about to be started, and of the open one that this would resign."""
    new = Game(player=player, kind=SOLO.key, started_at=timezone.now())
    new.variant, new.strict, new.difficulty = (
        choice.variant.key,
        choice.strict,
        choice.difficulty or "",
    )
    context: dict[str, Any] = {"streak": streak_at_stake(new)}
    if open_game := starting.open_solo_game(player):
        context |= {"open_game": open_game, "open_game_streak": streak_lost_by_resigning(open_game)}
        if streak_of(open_game) == streak_of(new):
            # Resigning the open game leaves no streak for the new one to lose.
            context["streak"] = 0
    return context
