"""Text as people paste it and editors save it, made plain."""

import codecs
import re
from typing import NamedTuple

from games.refusal import Malformed

_MAX_LINES = 1_000_000
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_WORD = re.compile(r"""[^\s,;|"']+""")
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")


class TextLine(NamedTuple):
    number: int
    text: str

    def fault(self, reason: object) -> Malformed:
        return Malformed(f"Line {self.number}: {reason}")


def read_lines(text: str | bytes, max_bytes: int) -> list[TextLine]:
    """Bytes are UTF-8, or UTF-16 with its byte-order mark. Raises `Malformed`."""
    size = len(text)
    if isinstance(text, str) and size <= max_bytes:
        size = len(text.encode(errors="replace"))
    if size > max_bytes:
        limit = f"{max_bytes >> 20} MiB" if max_bytes >> 20 else f"{max_bytes >> 10} KiB"
        raise Malformed(f"The text is over the limit of {limit}")
    if isinstance(text, bytes):
        wide = text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        # Only a title can be in another encoding without being named as a fault.
        text = text.decode("utf-16" if wide else "utf-8", errors="replace")
    lines = _INVISIBLE.sub("", text).translate(_SUIT_LETTERS).splitlines()
    if len(lines) > _MAX_LINES:
        raise Malformed(f"The text is over the limit of {_MAX_LINES:,} lines")
    return [TextLine(number, line.strip().lstrip("\"'")) for number, line in enumerate(lines, 1)]


def words_of(text: str) -> list[str]:
    """Commas and the like separate words as spaces do."""
    return _WORD.findall(text)
