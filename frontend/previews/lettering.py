"""Text in a picture. The font ships with the site, so every machine draws the same."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

_FILE = Path(__file__).with_name("font") / "DejaVuSans-Bold.ttf"
_NO_SUCH_CHARACTER = "\U0010ffff"
_RIGHT_TO_LEFT = ("R", "AL")


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The other layout engine needs a system library.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def drawable(name: str, otherwise: str) -> str:
    """A user's name for something, without the symbols that the font lacks.

    If a letter or digit cannot be drawn, the rest would mislead, so `otherwise` stands in.
    """
    if any(character.isalnum() and not _can_draw(character) for character in name):
        return otherwise
    return " ".join("".join(filter(_can_draw, name)).split()) or otherwise


def shortened(text: str, size: int, width: int) -> str:
    """As much of the text as fits, with an ellipsis if that is not all."""
    if font(size).getlength(text) <= width:
        return text
    while text and font(size).getlength(f"{text}…") > width:
        text = text[:-1]
    return f"{text.rstrip()}…"


def wrapped(text: str, size: int, width: int) -> list[str]:
    """Breaks lines at spaces. A word that is too wide gets a line of its own."""
    lines: list[str] = []
    for word in text.split():
        if lines and font(size).getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=4096)
def _can_draw(character: str) -> bool:
    if unicodedata.bidirectional(character) in _RIGHT_TO_LEFT:
        return False
    return _glyph(character) != _glyph(_NO_SUCH_CHARACTER)


def _glyph(character: str) -> bytes:
    return bytes(font(16).getmask(character))
