"""The free text of reports and rulings."""

import unicodedata

from games.refusal import Malformed

MAX_REASON_LENGTH = 1000


def clean_reason(typed: str) -> str:
    """A browser sends a line break as two characters, but its user typed one."""
    reason = typed.replace("\r\n", "\n").strip()
    if not 1 <= len(reason) <= MAX_REASON_LENGTH:
        raise Malformed(f"Give a reason of 1 to {MAX_REASON_LENGTH:,} characters")
    for character in reason:
        if unicodedata.category(character) in ("Cc", "Cs") and character not in "\t\r\n":
            raise Malformed(f"A reason cannot hold the character U+{ord(character):04X}")
    return reason
