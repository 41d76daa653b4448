"""Finding the variant that a heading or a title names."""

import re

from games.refusal import Malformed, gettext_noop
from games.rules import FREECELL, Variant, find_variant
from games.rules.variants import BAKERS, EIGHT_OFF, SEAHAVEN

_NAMES = {
    # "Baker" alone may be the player who is credited.
    BAKERS: re.compile(r"\bbaker(?:['’]?s[\s_-]game|s)\b", re.I),
    EIGHT_OFF: re.compile(r"\beight[\s_-]?off\b", re.I),
    SEAHAVEN: re.compile(r"\bsea[\s_-]?haven(?:[\s_]towers)?\b", re.I),
}
_LAYOUT = re.compile(r"\b([3-9]|1[0-9])(?:x| x | ?× ?)([0-9]{1,2})\b", re.I)
_FAMILY = re.compile(r"\bfreecell\b", re.I)
# Anywhere else, "FreeCell" may be the name of the whole family, or of a program.
_CLASSIC = re.compile(r"#(?:[0-9,]+|board) freecell\b")


def variant_named_in(text: str) -> Variant | None:
    """Raises `Malformed` for a layout that does not exist, or for two different variants."""
    named = [variant for variant, name in _NAMES.items() if name.search(text)]
    for columns, cells in _LAYOUT.findall(text):
        # "Baker's Game 8x4" only describes the table.
        if not (named and (named[0].columns, named[0].cells) == (int(columns), int(cells))):
            named.append(find_variant(f"{int(columns)}x{int(cells)}"))
    if not named:
        return FREECELL if _CLASSIC.match(text) else None
    for other in named[1:]:
        agreed(named[0], other)
    return named[0]


def without_variant(text: str) -> str:
    """What is left of a title such as `Seahaven Towers #617` or `#617 (8x2)`."""
    for name in (*_NAMES.values(), _LAYOUT, _FAMILY):
        text = name.sub(" ", text)
    return text.strip(" \t,:()")


def agreed(given: Variant | None, named: Variant | None) -> Variant | None:
    """The variant so far, once a text has `named` one. Raises `Malformed` if they differ."""
    if given and named and given.key != named.key:
        raise Malformed(
            gettext_noop("Both %(one)s and %(other)s are given as the variant: keep one"),
            one=given.name,
            other=named.name,
        )
    return given or named
