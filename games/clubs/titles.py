"""The names and descriptions that players give to clubs and events."""

from games.players.names import clean_line, refuse_unsafe_characters
from games.refusal import Malformed, gettext_noop

MAX_TITLE_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 1000
MAX_RULES_LENGTH = 5000
MAX_ANNOUNCEMENT_LENGTH = 1000


def clean_title(typed: str) -> str:
    """Unlike a player's name it need not be unique, so invisible characters can do no harm."""
    return clean_line(typed, MAX_TITLE_LENGTH)


def clean_description(typed: str) -> str:
    too_long = gettext_noop("A description has at most %(max)d characters, not %(length)d")
    return _clean_text(typed, MAX_DESCRIPTION_LENGTH, too_long)


def clean_rules(typed: str) -> str:
    too_long = gettext_noop("A club’s rules have at most %(max)d characters, not %(length)d")
    return _clean_text(typed, MAX_RULES_LENGTH, too_long)


def clean_announcement(typed: str) -> str:
    too_long = gettext_noop("An announcement has at most %(max)d characters, not %(length)d")
    if not (text := _clean_text(typed, MAX_ANNOUNCEMENT_LENGTH, too_long)):
        raise Malformed(gettext_noop("Write the announcement first"))
    return text


def _clean_text(typed: str, max_length: int, too_long: str) -> str:
    """A line break counts as one character, though browsers send it as two."""
    text = typed.replace("\r\n", "\n").strip()
    if len(text) > max_length:
        raise Malformed(too_long, max=max_length, length=len(text))
    refuse_unsafe_characters(text)
    return text
