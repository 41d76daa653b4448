"""Loads an ES module and preloads all its imports, to avoid a round trip per import level."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_STATIC = Path(__file__).parents[1] / "static"
_IMPORT = re.compile(r'^import\b[^"]*"([^"]+)";$', re.MULTILINE)


@register.simple_tag
def module(path: str) -> SafeString:
    urls = ([static(imported)] for imported in sorted(_imports(path)))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', urls)
    return format_html('<script type="module" src="{}"></script>{}', static(path), preloads)


@cache
def _imports(path: str) -> frozenset[str]:
    names = _IMPORT.findall((_STATIC / path).read_text(encoding="utf-8"))
    direct = {posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in names}
    return frozenset(direct).union(*map(_imports, direct))
