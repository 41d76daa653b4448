"""A puzzle's template tags."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.previews.open_graph import open_graph_tags
from games.puzzles.models import Puzzle

register = template.Library()


@register.simple_tag(takes_context=True)
def puzzle_preview(context: RequestContext, puzzle: Puzzle) -> SafeString:
    description = _("A FreeCell puzzle. It takes a minute: can you solve it at the first try?")
    return open_graph_tags(
        context, puzzle.title, description, reverse("puzzle-preview", args=[puzzle.id])
    )
