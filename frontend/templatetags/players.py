from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.players.models import Player

register = template.Library()


@register.filter
def profile_url(player: Player) -> str:
    """`reverse` does not escape a slash in a name, and a browser would then follow any `..`."""
    return reverse("profile", args=["-"]).removesuffix("-") + quote(player.username, safe="")


@register.filter
def linked(player: Player) -> SafeString:
    if player.erased:
        return format_html('<span class="faint">{}</span>', player.username)
    return format_html('<a href="{}"><bdi>{}</bdi></a>', profile_url(player), player.username)
