"""What the sign-in form offers, which depends on the site and on the browser."""

from typing import Any

from django import template
from django.conf import settings
from django.template import RequestContext

from frontend.accounts.passkeys import passkeys_work
from frontend.auth import devices, members_only
from frontend.auth.sessions import deleted_players_of_browser, guest_of_browser, signed_in_player
from games.daily.attempts import has_seen_todays_deal
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import SUSPENSIONS, Action

register = template.Library()
register.filter("device", devices.describe)


@register.simple_tag(takes_context=True)
def is_shut_out(context: RequestContext) -> bool:
    """An error page has no request, and cannot tell."""
    request = context.get("request")
    return request is not None and members_only.is_shut_out(signed_in_player(request))


@register.simple_tag(takes_context=True)
def sign_in_options(context: RequestContext) -> dict[str, Any]:
    request = context.request
    guest, deleted = guest_of_browser(request), deleted_players_of_browser(request)
    penalties = in_force(*SUSPENSIONS, Action.UNRANK)
    return {
        "passkeys": passkeys_work(request),
        "single_sign_on": bool(settings.FREECELL_OIDC_ISSUER),
        "members_only": settings.FREECELL_MEMBERS_ONLY,
        "guest": guest,
        "guest_has_penalty": guest and penalties.filter(player=guest).exists(),
        "guest_saw_daily": guest and has_seen_todays_deal(guest),
        "deleted_player_saw_daily": has_seen_todays_deal(*deleted),
    }
