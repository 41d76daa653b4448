"""The picture of a challenge's link. It says no more than the invitation does."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.previews.drawing import Preview
from frontend.previews.pictures import as_response, name_of
from games.challenges.access import find_challenge


@require_safe
def picture(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenge = find_challenge(challenge_id, signed_in_player(request))
    title = _("%(name)s challenges you") % {"name": name_of(challenge.challenger)}
    count = challenge.last_number
    deals = ngettext("%(count)s deal", "%(count)s deals", count) % {"count": count}
    return as_response(Preview(challenge.title, title, (challenge.card_rules.name, deals)))
