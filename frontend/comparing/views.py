"""The page that plays two games on one clock."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.reviews.views import describe_move
from games.access import find_game
from games.refusal import Refusal, gettext_noop
from leaderboards.comparing.comparisons import Compared, compare, log_to_compare
from leaderboards.comparing.own_games import own_game_to_compare
from leaderboards.moderation.effects import held_among, ruling_against


@require_safe
def comparison(request: HttpRequest, game_id: str, other_id: str) -> HttpResponse:
    viewer = signed_in_player(request)
    found = compare(find_game(game_id, viewer), find_game(other_id, viewer))
    ours, theirs = found.games
    names = [one.game.player.display_name for one in found.games]
    if ours.game.player == theirs.game.player:
        names = [_("Earlier game"), _("Later game")]
        if ours.game.started_at > theirs.game.started_at:
            names.reverse()
    sides = list(map(_side, names, found.games))
    layout = ours.log.state.layout
    context = {
        "game": ours.game,
        "sides": sides,
        "same_moves": found.same_moves,
        "lines_part": any(one.parting_move for one in found.games),
        "stretches": found.stretches,
        "data": {
            "variant": layout.variant.key,
            "layout": {"columns": layout.columns, "cells": layout.cells, "home": layout.home},
            "sides": [
                {"name": name, "events": one.log.later_events_for_page()}
                for name, one in zip(names, found.games, strict=True)
            ],
        },
    }
    return render(request, "comparing/comparison.html", context)


@require_safe
def with_own_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """A leaderboard's rows are the same for everyone, so they cannot name the viewer's game."""
    visible = find_game(game_id, viewer := signed_in_player(request))
    log_to_compare(visible)
    if not (own := viewer and own_game_to_compare(viewer, visible.game)):
        raise Refusal(
            "not_found", gettext_noop("You have no ended game on this deal to compare it with")
        )
    return redirect("compare", own.game_id, game_id)


def _side(name: str, compared: Compared) -> dict[str, Any]:
    game, log, timing, parting = compared
    return {
        "name": name,
        "game": game,
        "state": log.state,
        "timing": timing,
        "parting": parting,
        "parting_label": parting and describe_move(parting.move, game.setup.variant),
        "does_not_count": ruling_against(game) or held_among([game.id]),
    }
