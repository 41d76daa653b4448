"""Telling when two texts look the same, by Unicode's table of confusable characters."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import is_confusable


def look_key(text: str) -> str:
    """Texts that look alike have the same key. Keys are stored, so a change needs a migration."""
    key = "".join(one for one in text if unicodedata.category(one) != "Cf" and not _selects(one))
    # Capitals come first: the Cyrillic Ve looks like B, but its small letter not like b.
    for _ in range(2):
        key = "".join(map(_prototype, unicodedata.normalize("NFKD", key))).casefold()
    return " ".join(unicodedata.normalize("NFC", key).replace("rn", "m").split())


def _selects(character: str) -> bool:
    return "VARIATION SELECTOR" in unicodedata.name(character, "")


@lru_cache(maxsize=10_000)
def _prototype(character: str) -> str:
    """The one that stands for all that look like it.

    The library lists each pair both ways, so the prototype is the one with several partners.
    """
    if len(partners := _partners(character)) != 1:
        return character
    [other] = partners
    return other if len(other) > 1 or len(_partners(other)) > 1 else min(character, other)


def _partners(character: str) -> list[str]:
    found = is_confusable(character, greedy=True) or []
    # Right-to-left characters are listed between marks of direction.
    return [one["c"].strip("\u200e") for entry in found for one in entry["homoglyphs"]]
