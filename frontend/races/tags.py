"""The parts of other pages that lead to races, or report one."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.template import Context, RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.previews.open_graph import open_graph_tags
from games.clubs.models import Club
from games.daily.models import Daily
from games.races.access import listed_races, past_races
from games.races.models import Race
from games.races.site_races import next_site_race, next_start
from leaderboards.placings.reading import winners_of

register = template.Library()

_MAX_CLUB_RACES = 20
_MAX_PAST_RACES = 3


@register.inclusion_tag("races/countdown.html")
def countdown(start: datetime) -> dict[str, Any]:
    """The page needs `pages/countdowns.js`. It gets the time left: its own clock may be wrong."""
    return {"start": start, "left_ms": (start - timezone.now()) // timedelta(milliseconds=1)}


@register.inclusion_tag("races/next_site_race.html")
def next_daily_race() -> dict[str, Any]:
    return {"race": next_site_race()}


@register.inclusion_tag("races/daily_race_note.html")
def daily_race_note(daily: Daily) -> dict[str, Any]:
    """It makes no query, because a crowd asks for the daily's start page at once."""
    start = next_start()
    return {"is_to_come": start is not None and start < daily.closes_at}


@register.inclusion_tag("races/of_club.html", takes_context=True)
def club_races(context: Context, club: Club) -> dict[str, Any]:
    user = context["user"]
    viewer = user if user.is_authenticated else None
    return {
        "club": club,
        "races": listed_races(viewer).filter(club=club)[:_MAX_CLUB_RACES],
        "past": winners_of(list(past_races(viewer, club)[:_MAX_PAST_RACES])).items(),
        "role": context["role"],
    }


@register.simple_tag(takes_context=True)
def race_preview(context: RequestContext, race: Race) -> SafeString:
    description = _("Everyone gets the same FreeCell deal at the same moment. Race, or watch.")
    return open_graph_tags(
        context, race.title, description, reverse("race-preview", args=[race.id])
    )
