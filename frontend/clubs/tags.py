"""A club's template tags."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.previews.open_graph import open_graph_tags
from games.clubs.models import Club

register = template.Library()


@register.simple_tag(takes_context=True)
def club_preview(context: RequestContext, club: Club) -> SafeString:
    description = club.description or _("A FreeCell club, with its own leaderboards and events.")
    return open_graph_tags(context, club.name, description, reverse("club-preview", args=[club.id]))
