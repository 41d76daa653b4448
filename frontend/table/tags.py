"""A game's template tags."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.previews.open_graph import open_graph_tags
from frontend.table.presenting import Presentation, presentation_for
from games.competitions.stops import StoppedBecause, why_stopped
from games.modes import MODES
from games.store.models import Game

register = template.Library()


@register.simple_tag(takes_context=True)
def game_preview(context: RequestContext, game: Game) -> SafeString:
    names = {"name": game.player.display_name, "mode": game.mode.name}
    title = _("%(name)s’s %(mode)s game") % names
    description = _("Watch it live, or replay it move by move.")
    return open_graph_tags(context, title, description, reverse("game-preview", args=[game.id]))


@register.filter
def stopped_because(game: Game, status: str) -> StoppedBecause | None:
    return why_stopped(game, status)


@register.simple_tag
def modes_for_scripts() -> SafeString:
    """What `js/modes.js` needs to know of each mode and its presentation."""
    rows = {}
    for key, mode in MODES.items():
        presentation = presentation_for(key)
        rows[key] = {
            "name": mode.name,
            "ghosts": mode.ghosts,
            "pause": mode.pause,
            "sealedNote": presentation.sealed_note,
            "sharedDealPage": reverse(presentation.start_page)
            if presentation.shares_one_deal
            else None,
        }
    return json_script(rows, "modes")


@register.simple_tag(takes_context=True)
def streak_warning(context: RequestContext, wins: int) -> str:
    presentation: Presentation = context["presentation"]
    return presentation.streak_warning(wins)
