"""A club's picture for link previews."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.previews.drawing import Preview
from frontend.previews.lettering import drawable
from frontend.previews.pictures import as_response
from games.clubs.membership import find_club
from games.clubs.models import Club


@require_safe
def picture(request: HttpRequest, club_id: str) -> HttpResponse:
    found = find_club(club_id, signed_in_player(request), request.GET.get("invite"))
    return as_response(_of_club(found))


def _of_club(club: Club) -> Preview:
    """Of a hidden club it has only the name, which an invitation shows too."""
    title = drawable(club.name, _("A FreeCell club"))
    if club.hidden:
        return Preview(_("Private club"), title)
    count = club.memberships.count()
    members = ngettext("%(count)s member", "%(count)s members", count) % {"count": count}
    return Preview(_("Club"), title, (members,))
