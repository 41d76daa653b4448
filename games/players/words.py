"""The words that players may not use: the admin's blocked ones, and those that pass for staff."""

import re
import unicodedata
from functools import lru_cache

from games.players.lookalikes import look_key
from games.refusal import Malformed, excerpt, gettext_noop
from games.site.current import site_settings
from games.site.models import PRODUCT_NAME

_STAFF_WORDS = """
    admin admins administrator administrators moderator moderators
    administratorin moderatorin administrador administradora moderador moderadora
    administrateur administratrice modérateur modératrice moderateur moderatrice
    staff official officials webmaster
    offiziell offizielle offizieller offizielles mitarbeiter mitarbeiterin
    oficial oficiales officiel officielle officiels officielles
"""
# These are harmless as a part of a name.
_RESERVED_NAMES = ("support", "system", "soporte", "sistema", "système", "assistance", PRODUCT_NAME)

_WORD = re.compile(r"[^\W\d_]+|\d+")
_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def refuse_blocked_words(text: str) -> None:
    if word := _first_in(text, site_settings().blocked_words):
        raise Malformed(gettext_noop("This site does not allow %(word)s"), word=excerpt(word))


def is_reserved(name: str) -> bool:
    """Whether a player with this name could pass for the site or its staff."""
    names = *_RESERVED_NAMES, *_STAFF_WORDS.split(), site_settings().name
    reserved = {_letters(_plain(one)) for one in names} - {""}
    is_whole_name = any(_letters(reading) in reserved for reading in _readings(name))
    return is_whole_name or bool(_first_in(name, "\n".join(_STAFF_WORDS.split())))


def _first_in(text: str, listed: str) -> str | None:
    if not (patterns := _patterns(listed)):
        return None
    readings = "\n".join(f" {reading} " for reading in _readings(text))
    return next((word for pattern, word in patterns.items() if pattern in readings), None)


@lru_cache(maxsize=4)
def _patterns(listed: str) -> dict[str, str]:
    """What to look for in a reading, and the word as it was listed."""
    lines = (line.strip() for line in re.split(r"[\n,]", listed))
    return {
        " " * (line[0] != "*") + words + " " * (line[-1] != "*"): line.strip("*")
        for line in lines
        if (words := _plain(line))
    }


def _readings(text: str) -> set[str]:
    """As it is spelled, with "BigWin" as two words, and as it looks, with "W1N" as one."""
    text = "".join(one for one in text if unicodedata.category(one) != "Cf")
    return {_plain(text), _plain(_INNER_CAPITAL.sub(" ", text)), _plain(look_key(text))}


def _plain(text: str) -> str:
    """Its words, with a space between them. A capital I looks like an l, so i counts as one too."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return " ".join(word if word.isdigit() else look_key(word) for word in words).replace("i", "l")


def _letters(words: str) -> str:
    return re.sub(r"[\d ]", "", words)
