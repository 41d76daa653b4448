"""The parts of other pages that show leagues."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.auth.sessions import signed_in_player
from frontend.previews.open_graph import open_graph_tags
from games.clubs.models import Club
from games.leagues.access import listed_leagues
from games.leagues.models import League
from leaderboards.leagues.reading import champions_of
from leaderboards.scoring.leagues import Cell

register = template.Library()

_ON_CLUB_PAGE = 4


@register.simple_tag(takes_context=True)
def league_preview(context: RequestContext, league: League) -> SafeString:
    description = _("A FreeCell league: the same deals for everyone, round after round.")
    picture = reverse("club-preview", args=[league.club_id])
    return open_graph_tags(context, league.name, description, picture)


@register.filter
def round_cells(cells: Iterable[Cell | None]) -> SafeString:
    """A page has up to 2,600 of them, and a template's loop would take most of its time."""
    dropped = f'<span class="spoken"> {escape(_("dropped"))}</span>'
    html = []
    for cell in cells:
        if cell is None:
            html.append("<li>–</li>")
        elif not cell.counted:
            html.append(f"<li><s>{cell.points:d}</s>{dropped}</li>")
        else:
            html.append(
                f'<li class="{"first" if cell.rank == 1 else "counted"}">{cell.points:d}</li>'
            )
    return SafeString("".join(html))


@register.inclusion_tag("leagues/of_club.html", takes_context=True)
def club_leagues(context: RequestContext, club: Club) -> dict[str, Any]:
    latest = list(
        listed_leagues(signed_in_player(context.request)).filter(club=club)[: _ON_CLUB_PAGE + 1]
    )
    return {
        "club": club,
        "organises": context["organises"],
        "leagues": champions_of(latest[:_ON_CLUB_PAGE]).items(),
        "has_more": len(latest) > _ON_CLUB_PAGE,
    }
