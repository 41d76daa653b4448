"""A tournament's template tags."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.previews.open_graph import open_graph_tags
from games.tournaments.models import Tournament

register = template.Library()


@register.simple_tag(takes_context=True)
def tournament_preview(context: RequestContext, tournament: Tournament) -> SafeString:
    if tournament.is_arena:
        description = _("A FreeCell arena: win as many deals as you can before it closes.")
    else:
        description = _("A FreeCell tournament: the same deals for everyone, one try at each.")
    picture = reverse("tournament-preview", args=[tournament.id])
    return open_graph_tags(context, tournament.name, description, picture)
