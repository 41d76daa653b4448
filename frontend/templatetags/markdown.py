"""Markdown that people have typed, as HTML that can do nothing but link."""

from functools import lru_cache

import nh3
from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()


def _new_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "linkify": True, "breaks": True})
    # It would take a name such as "Ann.Lee" for an address.
    parser.linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]
    return parser.enable(["linkify", "strikethrough"]).disable("image")


# With tables or link references, a few lines can grow into a megabyte of HTML.
_for_players, _for_admins = _new_parser().disable("reference"), _new_parser().enable("table")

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
def markdown(text: str) -> SafeString:
    return _render(_for_players, text)


@register.filter
def admins_markdown(text: str) -> SafeString:
    return _render(_for_admins, text)


@register.filter
@lru_cache(maxsize=10)
def markdown_line(text: str) -> SafeString:
    return SafeString(_cleaner.clean(_for_players.renderInline(text)))


@lru_cache(maxsize=200)
def _render(parser: MarkdownIt, text: str) -> SafeString:
    tokens = parser.parse(text)
    for token in tokens:
        # The page has its own main heading.
        if token.tag == "h1":
            token.tag = "h2"
    return SafeString(_cleaner.clean(parser.renderer.render(tokens, parser.options, {})))
