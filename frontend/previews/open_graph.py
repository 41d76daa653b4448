"""Open Graph tags. They make no query, and hold no card, deal number or result."""

from urllib.parse import urlencode

from django.conf import settings
from django.template import RequestContext
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from games.site.current import site_settings

_MAX_DESCRIPTION_LENGTH = 200


def open_graph_tags(
    context: RequestContext, title: str, description: str, picture: str
) -> SafeString:
    request = context.request
    site = settings.FREECELL_URL or f"{request.scheme}://{request.get_host()}"
    # A chat program is not signed in, so it needs the invitation that came with the link.
    invite = {"invite": code} if (code := request.GET.get("invite")) else {}
    page = site + request.path + (f"?{urlencode(invite)}" if invite else "")
    # Chat programs keep a picture by its URL, so a link that is shared later needs a new one.
    fresh = {"t": int(timezone.now().timestamp()) // 60}
    properties = {
        "type": "website",
        "site_name": site_settings().name,
        "title": title,
        "description": Truncator(" ".join(description.split())).chars(_MAX_DESCRIPTION_LENGTH),
        "url": page,
        "image": f"{site}{picture}?{urlencode(invite | fresh)}",
        "image:width": 1200,
        "image:height": 630,
        "image:alt": title,
    }
    tags = format_html_join("", '<meta property="og:{}" content="{}">', properties.items())
    return format_html('{}<meta name="twitter:card" content="summary_large_image">', tags)
