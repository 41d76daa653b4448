"""A shared win's template tags."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.previews.open_graph import open_graph_tags
from games.store.models import Game

register = template.Library()


@register.simple_tag(takes_context=True)
def shared_win_preview(context: RequestContext, win: Game) -> SafeString:
    title = _("Beat %(name)s’s time") % {"name": win.player.display_name}
    description = _("Play the same deal, with their game as the ghost.")
    return open_graph_tags(context, title, description, reverse("beat-preview", args=[win.id]))
