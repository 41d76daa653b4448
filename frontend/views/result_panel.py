"""The result panel, which the game page fetches when its game has ended."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.handler import release_request_slot
from frontend.schemas import initial_state
from frontend.views.share_text import share_text
from games.daily.models import Daily
from games.daily.seal import daily_under_seal
from games.log import BadEvent
from games.log.history import kept_moves, progress_over_time
from games.modes import Scope
from games.refusal import Refusal
from games.store.models import Game
from games.store.reading import find_game, read_events
from games.watching import reviews
from leaderboards.boards import specs
from leaderboards.boards.result_ranks import fastest_other_win, rank_of_result
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.moderation.effects import held_among, ruling_against
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order


@require_safe
def panel(request: HttpRequest, game_id: str) -> HttpResponse:
    game, viewer = find_game(game_id), signed_in_player(request)
    events, state = reviews.ended_history(game, viewer)
    result = Result.objects.filter(game=game).first()
    # Check this before reading the rank, because the page stops refetching once it is final.
    is_final = result is not None and not game.player.pending_rankings.exists()
    ranking = rank_of_result(result, viewer) if result and is_final else None
    daily = Daily.objects.filter(deal=game.deal).first()
    par = daily.par if daily else None
    moves = kept_moves(state, events)
    own_ranking = ranking if ranking and ranking.row.result == result else None
    invitation = request.build_absolute_uri(_invitation_path(game))
    progress = progress_over_time(game.id, events)
    context = {
        "game": game,
        "state": state,
        "is_player": game.player == viewer,
        "par": par,
        "slowest_move_ms": max((move.spent_ms for move in moves), default=0),
        "undone": sum(event["type"] == "moved" for event in events) - len(moves),
        "result": result,
        "ranking": ranking,
        "leaderboard_url": _leaderboard_url(game),
        "race_id": initial_state.race_of(game),
        "held": held_among([game.id]),
        "ruling": ruling_against(game),
        "is_final": is_final,
        "unranked_guest": not (settings.FREECELL_RANK_GUESTS or game.player.is_account),
        "rival": _rival(fastest_other_win(result, viewer)) if result else None,
        "share": share_text(
            initial_state.title_of(game), state, progress, par, own_ranking, invitation
        ),
    }
    return render(request, "table/result_panel.html", context)


@require_safe
def verdict(request: HttpRequest, game_id: str) -> HttpResponse:
    """The review's headline, fetched separately so that the panel need not wait for the solver."""
    loss = None
    try:
        loss = reviews.loss_of(find_game(game_id), signed_in_player(request), release_request_slot)
    except Refusal as refusal:
        if refusal.code != "unavailable":
            raise
    return render(request, "parts/verdict.html", {"loss": loss})


def _rival(ranked_win: tuple[int, Result] | None) -> dict[str, Any] | None:
    """The other win that the progress chart compares this game with."""
    if ranked_win is not None:
        rank, result = ranked_win
        with suppress(BadEvent):
            label = _("%(name)s, the winner") if rank == 1 else _("%(name)s, second")
            return {
                "label": label % {"name": result.player.username},
                "marks": progress_over_time(result.game_id, read_events(result.game_id)),
            }
    return None


def _leaderboard_url(game: Game) -> str | None:
    match specs.of_game(game, Order.TIME):
        case LeaderboardSpec(scope=Scope.DAILY, period=specs.Days(first=day)):
            return reverse("daily-leaderboard", args=[day])
        case LeaderboardSpec(scope=Scope.SOLO):
            return reverse("solo-leaderboard")
        case LeaderboardSpec(scope=Scope.DEAL, deal=deal):
            return reverse("deal-leaderboard", args=[deal])
    return None


def _invitation_path(game: Game) -> str:
    """Where a friend can play such a game. It names the deal only if a player can choose one."""
    if daily_under_seal(game.setup):
        return reverse("daily")
    return reverse(game.mode.start_page, args=[] if game.mode.ranked else [game.deal])
