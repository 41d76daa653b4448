"""The parts of other pages that show challenges."""

from typing import Any

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.auth.sessions import signed_in_player
from frontend.challenges.rows import rows_of
from frontend.previews.open_graph import open_graph_tags
from games.challenges.access import running_challenges_of
from games.challenges.models import Challenge

register = template.Library()

_ON_HOME_PAGE = 2


@register.simple_tag(takes_context=True)
def challenge_preview(context: RequestContext, challenge: Challenge) -> SafeString:
    title = _("%(name)s challenges you") % {"name": challenge.challenger.display_name}
    description = _("The same FreeCell deals for both of you. Play when you like, with no sign-up.")
    picture = reverse("challenge-preview", args=[challenge.id])
    return open_graph_tags(context, title, description, picture)


@register.inclusion_tag("challenges/own_turn.html", takes_context=True)
def challenges_to_play(context: RequestContext) -> dict[str, Any]:
    viewer = signed_in_player(context.request)
    running = list(running_challenges_of(viewer)) if viewer else []
    rows = rows_of(running, viewer) if viewer and running else []
    return {"rows": [row for row in rows if row.is_own_turn][:_ON_HOME_PAGE]}
