"""The parts of other pages that show the viewer's ties to players."""

from datetime import date
from typing import Any

from django import template
from django.template import RequestContext

from frontend.auth.sessions import signed_in_player
from games.friends.blocks import has_blocked
from games.friends.follows import followed_ids, is_following
from games.players.models import Player
from games.watching.live_lists import live_games_of
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard
from leaderboards.profiles.head_to_head import head_to_head
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order

register = template.Library()

_ROWS = 5


@register.inclusion_tag("friends/actions.html", takes_context=True)
def player_actions(context: RequestContext, player: Player) -> dict[str, Any]:
    """They look the same to a viewer whom the player has blocked."""
    viewer = signed_in_player(context.request)
    return {
        "player": player,
        "viewer": viewer,
        "is_followed": viewer and is_following(viewer.id, player.id),
        "is_blocked": viewer and has_blocked(viewer.id, player.id),
    }


@register.inclusion_tag("friends/head_to_head.html", takes_context=True, name="head_to_head")
def record_against(context: RequestContext, player: Player) -> dict[str, Any]:
    viewer = signed_in_player(context.request)
    return {"player": player, "record": viewer and head_to_head(viewer, player)}


@register.inclusion_tag("friends/today.html", takes_context=True)
def followed_today(context: RequestContext, day: date) -> dict[str, Any]:
    """For the home page: their results on the daily, and their live games."""
    viewer = signed_in_player(context.request)
    if viewer is None or not (followed := followed_ids(viewer.id)):
        return {}
    results = _results_of_day(day, viewer)
    return {
        "viewer": viewer,
        "results": results if any(one.player != viewer for one in results) else [],
        "live": live_games_of(followed, viewer)[:_ROWS],
    }


def _results_of_day(day: date, viewer: Player) -> list[Result]:
    """The fastest wins and, if there is room, the best of those who did not win."""

    def first(order: Order, count: int) -> list[Result]:
        ranking = leaderboard(specs.daily(day, order), viewer, following=True)
        return [row.result for row in ranking.page(count)]

    if len(wins := first(Order.TIME, _ROWS)) == _ROWS:
        return wins
    return [*wins, *(one for one in first(Order.SCORE, _ROWS) if not one.won)][:_ROWS]
