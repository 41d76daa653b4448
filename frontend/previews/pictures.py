"""What the features' pictures share.

A picture ends up in front of people who are not signed in, whoever fetched it. So it shows only
what such a visitor may see.
"""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from frontend.previews.drawing import Preview, draw
from frontend.previews.lettering import drawable
from games.players.models import Player
from games.site.current import site_settings


def name_of(player: Player) -> str:
    return drawable(player.display_name, _("A player"))


def as_response(preview: Preview) -> HttpResponse:
    site = site_settings()
    picture = draw(preview, drawable(site.name, "FreeCell"), bytes(site.logo))
    return HttpResponse(picture, content_type="image/png")
