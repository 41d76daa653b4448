"""The inbox's parts of other pages."""

from datetime import timedelta
from typing import Any

from django import template
from django.template import RequestContext
from django.utils import timezone

from frontend.auth.sessions import signed_in_player
from games.clubs.models import Club
from games.inbox.announcements import shown_to
from games.infra.plain_sql import count_unread
from games.players.models import Player

register = template.Library()

_ON_CLUB_PAGE_FOR = timedelta(days=14)


@register.inclusion_tag("inbox/bell.html")
def bell(player: Player) -> dict[str, Any]:
    return {"unread": count_unread(player.id)}


@register.inclusion_tag("inbox/latest_announcement.html", takes_context=True)
def latest_announcement(context: RequestContext, club: Club) -> dict[str, Any]:
    viewer, since = signed_in_player(context.request), timezone.now() - _ON_CLUB_PAGE_FOR
    return {
        "announcement": viewer and shown_to(viewer).filter(club=club, made_at__gt=since).first()
    }
