"""The names and descriptions that players give to clubs and events."""

from games.players.names import clean_line, refuse_unsafe_characters
from games.refusal import Malformed, gettext_noop

MAX_TITLE_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 1000


def clean_title(typed: str) -> str:
    """Unlike a player's name it need not be unique, so invisible characters can do no harm."""
    return clean_line(typed, MAX_TITLE_LENGTH)


def clean_description(typed: str) -> str:
    """A line break counts as one character, though browsers send it as two."""
    description = typed.replace("\r\n", "\n").strip()
    if len(description) > MAX_DESCRIPTION_LENGTH:
        raise Malformed(
            gettext_noop("A description has at most %(max)d characters, not %(length)d"),
            max=MAX_DESCRIPTION_LENGTH,
            length=len(description),
        )
    refuse_unsafe_characters(description)
    return description
