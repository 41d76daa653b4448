"""The free text of reports and rulings."""

import unicodedata

from games.refusal import Malformed, gettext_noop

MAX_REASON_LENGTH = 1000


def clean_reason(typed: str) -> str:
    """A line break counts as one character, though browsers send it as two."""
    reason = typed.replace("\r\n", "\n").strip()
    if not 1 <= len(reason) <= MAX_REASON_LENGTH:
        raise Malformed(
            gettext_noop("Give a reason of 1 to %(limit)s characters"),
            limit=f"{MAX_REASON_LENGTH:,}",
        )
    for character in reason:
        if unicodedata.category(character) in ("Cc", "Cs") and character not in "\t\r\n":
            raise Malformed(
                gettext_noop("A reason cannot contain the character %(code_point)s"),
                code_point=f"U+{ord(character):04X}",
            )
    return reason
