"""The link from a leaderboard's row to a comparison."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language, override

from games.modes import Scope
from leaderboards.results.models import Result

register = template.Library()


@register.simple_tag
def compare_link(result: Result) -> str:
    """Only where everyone had the same deal. The style sheet shows it to those who have a row."""
    on_one_deal = {Scope.DAILY, Scope.DEAL} & set(result.mode.leaderboards)
    return _render_link(result.game_id, get_language()) if on_one_deal else ""


@lru_cache(maxsize=2000)
def _render_link(game_id: str, language: str) -> str:
    with override(language):
        return render_to_string("comparing/link.html", {"game_id": game_id})
