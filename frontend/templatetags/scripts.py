"""Tags that load a page's scripts, and embed the tables that they read."""

import posixpath
import re
from functools import cache
from pathlib import Path

import orjson
from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString, mark_safe

from frontend.http.release import release
from games.rules import FREECELL, find_variant
from games.rules.variants import MAX_CELLS, VARIANTS

register = template.Library()
register.simple_tag(release)

_STATIC = Path(__file__).parents[1] / "static"
_IMPORT = re.compile(r'^import\b[^"]*"([^"]+)";$', re.MULTILINE)


@register.simple_tag
@cache
def module(path: str) -> SafeString:
    """Also preloads all of its imports, to avoid a round trip per import level."""
    urls = ([static(imported)] for imported in sorted(_imports(path)))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', urls)
    return format_html('<script type="module" src="{}"></script>{}', static(path), preloads)


@cache
def _imports(path: str) -> frozenset[str]:
    names = _IMPORT.findall((_STATIC / path).read_text(encoding="utf-8"))
    direct = {posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in names}
    return frozenset(direct).union(*map(_imports, direct))


@register.filter
def large_json_script(value: object, element_id: str) -> SafeString:
    """Like Django's `json_script`, which takes twenty times as long for a game's events."""
    text = orjson.dumps(value).decode()
    for character in "<>&":
        text = text.replace(character, f"\\u{ord(character):04X}")
    return format_html(
        '<script id="{}" type="application/json">{}</script>', element_id, mark_safe(text)
    )


@register.simple_tag
def variants_for_scripts() -> SafeString:
    """The named variants, and what `js/variants.js` needs to work out the others."""
    variants = {key: variant.as_json() for key, variant in VARIANTS.items()}
    cell_names = find_variant(f"8x{MAX_CELLS}").cell_places
    data = {"classic": FREECELL.key, "variants": variants, "cell_names": cell_names}
    return json_script(data, "variants")
