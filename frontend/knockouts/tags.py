"""The parts of other pages that show knockouts."""

from typing import Any

from django import template
from django.db.models import F
from django.template import RequestContext

from frontend.auth.sessions import signed_in_player
from games.clubs.models import Club
from games.knockouts.access import listed_knockouts
from leaderboards.knockouts.reading import champions_of

register = template.Library()

_ON_CLUB_PAGE = 3


@register.inclusion_tag("knockouts/of_club.html", takes_context=True)
def club_knockouts(context: RequestContext, club: Club) -> dict[str, Any]:
    """Those that are unfinished come first, and then the latest to finish."""
    listed = listed_knockouts(signed_in_player(context.request)).filter(club=club)
    latest = list(listed.order_by(F("closes_at").desc(nulls_first=True), "pk")[: _ON_CLUB_PAGE + 1])
    return {
        "club": club,
        "organises": context["organises"],
        "knockouts": champions_of(latest[:_ON_CLUB_PAGE]).items() if latest else [],
        "has_more": len(latest) > _ON_CLUB_PAGE,
    }
