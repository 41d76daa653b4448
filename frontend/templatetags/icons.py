"""The site's icons: strokes in a box of 24 × 24."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

_PATHS = {
    "back": "M15 5l-7 7 7 7",
    "close": "M6 6l12 12M18 6 6 18",
    "edit": "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "first": "M18 5l-7 7 7 7M6 5v14",
    "forward": "M9 5l7 7-7 7",
    "hint": "M9.5 21h5M9 17h6c0-3 3.5-4 3.5-8a6.5 6.5 0 0 0-13 0c0 4 3.5 5 3.5 8z",
    "log": "M12 4v11M7 10.5l5 5 5-5M5 20h14",
    "more": "M5 11v2M12 11v2M19 11v2",
    "new": "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 9v6M9 12h6",
    "pause": "M8 5v14M16 5v14",
    "person": "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20c1-7 14-7 15 0",
    "play": "M7 4.5v15L19.5 12z",
    "redo": "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H14",
    "resign": "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
    "restart": "M4 4v5h5M4.6 9A8 8 0 1 1 4.6 15",
    "settings": "M4 6h16M4 12h16M4 18h16M9 3.5v5M16 9.5v5M8 15.5v5",
    "undo": "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
}


@register.simple_tag
def icon(name: str) -> SafeString:
    svg = '<svg class="icon icon-{}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(svg, name, _PATHS[name])
