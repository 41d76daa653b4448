"""Shows an English page in German for a moment, so that one tour serves both languages.

The tour finds its way by English names. Dates, and other texts of Django's or the browser's, stay
English.
"""

import gettext
import re
from contextlib import contextmanager
from functools import cache

from tests.support.programs import ROOT

_PLACEHOLDER = re.compile(r"%\((\w+)\)[sd]")
_TEXTS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) {
        const node = walker.currentNode;
        const isTyped = node.parentElement.closest("bdi, script, textarea, code, pre, .table");
        if (/[a-z]{2}/i.test(node.data) && !isTyped) texts.push(node);
    }
    window.inEnglish = texts.map((node) => [node, node.data]);
    return texts.map((node) => node.data);
}"""
_SHOW = """([language, before, after]) => {
    document.documentElement.lang = language;
    for (const [at, [node]] of inEnglish.entries()) {
        // A script may have written something else there since.
        if (node.data === before[at]) node.data = after[at];
    }
}"""


@contextmanager
def in_german(page):
    english = page.evaluate(_TEXTS)
    german = [translate(text) for text in english]
    page.evaluate(_SHOW, ["de", english, german])
    yield
    page.evaluate(_SHOW, ["en", german, english])


@cache
def translate(text):
    """A text node can hold several messages, as sentences or with dots between them."""
    parts = re.split(r"(·|(?<=[.?!])\s+)", text)
    end = len(parts)
    while end > 1 and not _message("".join(parts[:end])):
        end -= 2
    first = "".join(parts[:end])
    rest = parts[end] + translate("".join(parts[end + 1 :])) if parts[end:] else ""
    return (_message(first) or first) + rest


@cache
def _message(text):
    plain, patterns = _catalog()
    words = " ".join(text.split())
    german = plain.get(words)
    for pattern, template in () if german else patterns:
        if found := pattern.fullmatch(words):
            values = {name: plain.get(value, value) for name, value in found.groupdict().items()}
            german = _PLACEHOLDER.sub(lambda one, values=values: values[one[1]], template)
            break
    return german and text.replace(text.strip(), german)


@cache
def _catalog():
    """The messages with no placeholder, and patterns for the rest, the wordiest first."""
    plain, patterns = {}, []
    for english, german in _pairs():
        if not _PLACEHOLDER.search(english):
            plain.setdefault(english, german)
        elif re.search("[a-z]{2}", words := _PLACEHOLDER.sub("", english)):
            patterns.append((len(words), _pattern(english), german))
    patterns.sort(key=lambda one: -one[0])
    return plain, [(pattern, german) for _, pattern, german in patterns]


def _pairs():
    """Of two with the same English, the earlier is the likelier, and a plural is the longer.

    A message with tags is cut at them, as a browser cuts it into nodes.
    """
    usual, in_context, pieces = [], [], []
    for domain in ("django", "djangojs"):
        with (ROOT / f"frontend/locale/de/LC_MESSAGES/{domain}.mo").open("rb") as file:
            catalog = gettext.GNUTranslations(file)._catalog
        for key, german in reversed(catalog.items()):
            context, _, english = (key if isinstance(key, str) else key[0]).rpartition("\x04")
            both = [re.split("<[^>]+>", text.replace("%%", "%")) for text in (english, german)]
            if len(both[0]) == len(both[1]):
                found = pieces if len(both[0]) > 1 else in_context if context else usual
                found += zip(*(map(str.strip, each) for each in both), strict=True)
    return [
        (english, german)
        for english, german in usual + in_context + pieces
        if english and set(_PLACEHOLDER.findall(german)) <= set(_PLACEHOLDER.findall(english))
    ]


def _pattern(english):
    """A compiled catalog has only the English singular, so any word may end with an s."""
    parts, seen = [], set()
    for at, part in enumerate(_PLACEHOLDER.split(english)):
        if at % 2 == 0:
            parts.append(re.sub(r"(?<=[a-z])\b", "s?", re.escape(part)))
        else:
            parts.append(".+?" if part in seen else f"(?P<{part}>[^·]{{1,40}}?)")
            seen.add(part)
    return re.compile("".join(parts))
