from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.running import running_for
from games.store.models import Kind

register = template.Library()

_REMINDERS = {
    Kind.DAILY: _("Your daily attempt is running."),
    Kind.RACE: _("Your race is running."),
    Kind.SOLO: _("Your solo game is running."),
}


@register.inclusion_tag("parts/running.html", takes_context=True)
def running_links(context: Context) -> dict[str, Any]:
    """Links to the visitor's races and ranked games, other than the one on this page."""
    request = context.get("request")
    if request is None or not request.user.is_authenticated:
        return {}
    games, race_ids = running_for(request.user)
    links = {reverse("race", args=[race_id]): _("Your race is starting.") for race_id in race_ids}
    links |= {reverse("game", args=[game.id]): _REMINDERS[Kind(game.kind)] for game in games}
    links.pop(request.path, None)
    return {"links": links}
