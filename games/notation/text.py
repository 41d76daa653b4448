"""Splitting pasted or saved text into numbered lines and words."""

import codecs
import re
from typing import NamedTuple

from games.refusal import Malformed, Message, gettext_noop

_MAX_LINES = 1_000_000
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")

WORD = re.compile(r"""[^\s,;|"'\[\]]+""")


class TextLine(NamedTuple):
    number: int
    raw: str
    """With its indentation."""

    @property
    def text(self) -> str:
        return self.raw.strip().lstrip("\"'")

    def fault(self, reason: Message | Malformed) -> Malformed:
        return fault_at(self.number, reason)


def fault_at(line_number: int, reason: Message | Malformed) -> Malformed:
    quoted = reason.translatable if isinstance(reason, Malformed) else reason
    return Malformed(gettext_noop("Line %(line)s: %(reason)s"), line=line_number, reason=quoted)


def read_lines(text: str | bytes, max_bytes: int) -> list[TextLine]:
    """Bytes are UTF-8, or UTF-16 with its byte-order mark. Raises `Malformed`."""
    size = len(text)
    if isinstance(text, str) and size <= max_bytes:
        size = len(text.encode(errors="replace"))
    if size > max_bytes:
        limit = f"{max_bytes >> 20} MiB" if max_bytes >> 20 else f"{max_bytes >> 10} KiB"
        raise Malformed(gettext_noop("The text is over the limit of %(size)s"), size=limit)
    if isinstance(text, bytes):
        wide = text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        # Replacing lets a title in another encoding pass. Anywhere else it is reported as a fault.
        text = text.decode("utf-16" if wide else "utf-8", errors="replace")
    lines = _INVISIBLE.sub("", _TERMINAL_COLOUR.sub("", text)).translate(_SUIT_LETTERS).splitlines()
    if len(lines) > _MAX_LINES:
        raise Malformed(
            gettext_noop("The text is over the limit of %(limit)s lines"), limit=f"{_MAX_LINES:,}"
        )
    return [TextLine(number, line) for number, line in enumerate(lines, 1)]


def words_of(text: str) -> list[str]:
    """Commas, quotes, square brackets and the like separate words as spaces do."""
    return WORD.findall(text)
