from django import template
from django.template import Context

from frontend.identity.colours import header_colour
from games.site.current import site_settings
from games.site.models import SiteSettings

register = template.Library()
register.filter(header_colour)


@register.simple_tag(takes_context=True)
def site_identity(context: Context) -> SiteSettings:
    """A page can bring its own."""
    return context.get("identity") or site_settings()


@register.filter
def logo_url(site: SiteSettings, size: int) -> str:
    return site.logo_url(size)
