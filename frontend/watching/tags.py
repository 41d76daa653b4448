from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from frontend.table.presenting import presentation_for
from games.watching.running_games import running_for

register = template.Library()


@register.inclusion_tag("parts/running.html", takes_context=True)
def running_links(context: Context) -> dict[str, Any]:
    """Links to the visitor's races and ranked games, other than the one on this page."""
    request = context.get("request")
    if request is None or not request.user.is_authenticated:
        return {}
    games, race_ids = running_for(request.user)
    links: dict[str, object] = {
        reverse("race", args=[race_id]): _("Your race is starting.") for race_id in race_ids
    }
    links |= {
        reverse("game", args=[key]): presentation_for(kind).running_reminder
        for key, kind in games.items()
    }
    links.pop(request.path, None)
    return {"links": links}
