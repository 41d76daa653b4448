"""The site's icons: strokes in a box of 24 × 24."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

_PATHS = {
    "back": "M15 5l-7 7 7 7",
    "bell": "M5 17c1.5-2 1.5-4 1.5-7a5.5 5.5 0 0 1 11 0c0 3 0 5 1.5 7zM10 20.5h4",
    "bolt": "M13 3 5 13.5h6L10.5 21 19 10h-6z",
    "book": "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
    "calendar": "M4 5h16v16H4zM4 10h16M8 3v4M16 3v4",
    "cards": "M9 3h11v15H9zM5 7v15h11",
    "check": "M5 12.5l4.5 4.5L19 7.5",
    "close": "M6 6l12 12M18 6 6 18",
    "compare": "M4 8h15M15.5 4.5 19 8l-3.5 3.5M20 16H5M8.5 12.5 5 16l3.5 3.5",
    "edit": "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "eye": "M2 12c5-9.5 15-9.5 20 0-5 9.5-15 9.5-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
    "first": "M18 5l-7 7 7 7M6 5v14",
    "flame": "M12 3c1 4 7 6 7 11.5a7 6.5 0 0 1-14 0C5 12 6.5 10 8 9c0 2 1 3 2 3 0-3 0-6 2-9z",
    "forward": "M9 5l7 7-7 7",
    "fresh-clock": "M12 6a7.5 7.5 0 1 0 .1 0zM12 9.5v4M9.5 2.5h5M17.5 8l1.5-1.5",
    "grid": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    "help": "M12 3a9 9 0 1 0 .1 0zM9.5 9.5c.5-3 5.5-2.5 5 .5S12 11.5 12 13.5M12 17v.1",
    "hint": "M9.5 21h5M9 17h6c0-3 3.5-4 3.5-8a6.5 6.5 0 0 0-13 0c0 4 3.5 5 3.5 8z",
    "home": "M4 11l8-7.5 8 7.5v9h-5.5v-6h-5v6H4z",
    "link": "M9.5 14.5l5-5M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
    "log": "M12 4v11M7 10.5l5 5 5-5M5 20h14",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "more": "M5 11v2M12 11v2M19 11v2",
    "new": "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 9v6M9 12h6",
    "pause": "M8 5v14M16 5v14",
    "people": "M9 5a3.5 3.5 0 1 0 .1 0zM2 20c1-6 13-6 14 0M16 5.5c3 1 3 5 0 6M18 15c2 1 3.5 2 4 5",
    "person": "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20c1-7 14-7 15 0",
    "play": "M7 4.5v15L19.5 12z",
    "podium": "M9 20V5h6v15M9 10H3v10h18v-7h-6",
    "puzzle": "M4 8h5a3 3 0 1 1 4 0h4v4a3 3 0 1 1 0 4v5H4v-5a2.5 2.5 0 1 0 0-4z",
    "redo": "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H14",
    "resign": "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
    "restart": "M4 4v5h5M4.6 9A8 8 0 1 1 4.6 15",
    "search": "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 21 21",
    "settings": "M4 6h16M4 12h16M4 18h16M9 3.5v5M16 9.5v5M8 15.5v5",
    "shield": "M12 3l8 3c0 8-2 12-8 15-6-3-8-7-8-15zM9 11.5l2.5 2.5L15.5 9",
    "swords": "M4 4l13 13M20 4 7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
    "trophy": "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4.5 5M17 6h4c0 4-2 5-4.5 5M12 14v6M8 20h8",
    "undo": "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
}


@register.simple_tag
def icon(name: str) -> SafeString:
    svg = '<svg class="icon icon-{}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(svg, name, _PATHS[name])
