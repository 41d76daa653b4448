"""A game's template tags."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.previews.open_graph import open_graph_tags
from games.store.models import Game

register = template.Library()


@register.simple_tag(takes_context=True)
def game_preview(context: RequestContext, game: Game) -> SafeString:
    names = {"name": game.player.display_name, "mode": game.mode.name}
    title = _("%(name)s’s %(mode)s game") % names
    description = _("Watch it live, or replay it move by move.")
    return open_graph_tags(context, title, description, reverse("game-preview", args=[game.id]))
