"""Markdown that people have typed, as HTML that can do nothing but link."""

from functools import lru_cache

import nh3
from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()

_parser = MarkdownIt("commonmark", {"html": False, "linkify": True, "breaks": True})
_parser.enable(["linkify", "strikethrough", "table"]).disable("image")
# It would take a name such as "Ann.Lee" for an address.
_parser.linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]

_TAGS = """
    a blockquote br code em h2 h3 h4 h5 h6 hr li ol p pre s strong table tbody td th thead tr ul
"""
_cleaner = nh3.Cleaner(
    tags=set(_TAGS.split()),
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer ugc",
)


@register.filter
@lru_cache(maxsize=200)
def markdown(text: str) -> SafeString:
    tokens = _parser.parse(text)
    for token in tokens:
        # The page has its own main heading.
        if token.tag == "h1":
            token.tag = "h2"
    return SafeString(_cleaner.clean(_parser.renderer.render(tokens, _parser.options, {})))


@register.filter
@lru_cache(maxsize=10)
def markdown_line(text: str) -> SafeString:
    return SafeString(_cleaner.clean(_parser.renderInline(text)))
