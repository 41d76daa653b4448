"""The names and descriptions that players give to clubs and events."""

import re
import unicodedata

from games.refusal import Malformed, gettext_noop

MAX_TITLE_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 1000
# Control characters, lone surrogates, and the marks that reverse the text after them.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def clean_title(typed: str) -> str:
    """One line. Unlike a player's name it need not be unique, so emoji of all kinds are allowed."""
    title = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 1 <= len(title) <= MAX_TITLE_LENGTH:
        raise Malformed(
            gettext_noop("A name has 1 to %(max)d characters, and this one has %(length)d"),
            max=MAX_TITLE_LENGTH,
            length=len(title),
        )
    _refuse_forbidden_characters(title)
    if not any(character.isalnum() for character in title):
        raise Malformed(gettext_noop("A name needs at least one letter or digit"))
    return title


def clean_description(typed: str) -> str:
    """A line break counts as one character, though browsers send it as two."""
    description = typed.replace("\r\n", "\n").strip()
    if len(description) > MAX_DESCRIPTION_LENGTH:
        raise Malformed(
            gettext_noop("A description has at most %(max)d characters, not %(length)d"),
            max=MAX_DESCRIPTION_LENGTH,
            length=len(description),
        )
    _refuse_forbidden_characters(description)
    return description


def _refuse_forbidden_characters(text: str) -> None:
    if found := _FORBIDDEN.search(text):
        raise Malformed(
            gettext_noop("This text cannot contain the invisible character %(character)s"),
            character=f"U+{ord(found[0]):04X}",
        )
