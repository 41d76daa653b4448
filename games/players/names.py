"""Names that people type. A name is shown as it was typed, and compared by its key."""

import re
import secrets
import unicodedata

from games.refusal import Malformed, gettext_noop, ngettext_lazy

MAX_NAME_LENGTH = 32
ERASED = "Deleted player"

# Control characters, lone surrogates, and the marks that reverse the text after them.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_EXTRA_SPACE = re.compile(r"\s{2,}|[\t-\r\x85\u2028\u2029]")
_SHAPING = re.compile(
    r"""
    [\u200c\u200d]                                       # joiners, as in Persian and in emoji
    | [\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]  # selectors of a character's form
    | (?<=\U0001f3f4)[\U000e0061-\U000e007a]{5}\U000e007f  # the region of a flag
    """,
    re.VERBOSE,
)
"""Invisible characters that change how their neighbours are drawn."""
# Unicode classifies these as letters, symbols or marks, but they are invisible.
_BLANKS = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U00016fe4\U0001d159")
# Phones get new emoji years before Python knows that they are printable.
_NEWEST_EMOJI = re.compile(r"[\U0001f6d0-\U0001f6ff\U0001fa70-\U0001faff]")

_ADJECTIVES = (
    "Amber Bold Brave Breezy Bright Brisk Calm Clever Cosy Daring Deft Eager Fair Fleet Gentle "
    "Glad Golden Hardy Jolly Keen Kind Lively Lucky Merry Nimble Patient Plucky Quick Quiet "
    "Steady Sunny Witty"
)
_ANIMALS = (
    "Badger Beaver Bison Crane Dolphin Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lark "
    "Lemur Lynx Magpie Marten Moose Newt Orca Otter Owl Panda Puffin Raven Robin Seal Stoat "
    "Tapir Wren"
)


def clean_name(typed: str) -> str:
    """A player's name, as it is stored and shown. Raises `Malformed`.

    It must not pass for another's, so it may have no invisible character that its script can spare.
    """
    for character in _SHAPING.sub("", typed.strip()):
        if _is_invisible(character):
            raise Malformed(
                gettext_noop("A name cannot contain the invisible character %(character)s"),
                character=f"U+{ord(character):04X}",
            )
    name = clean_line(typed, MAX_NAME_LENGTH)
    if name_key(name).startswith(name_key(ERASED)):
        raise Malformed(gettext_noop("A name cannot begin with “%(prefix)s”"), prefix=ERASED)
    return name


def clean_line(typed: str, max_length: int) -> str:
    """The name of anything: a player, a club, an event or a token. Raises `Malformed`."""
    name = tidy_spaces(typed)
    if not 1 <= len(name) <= max_length:
        raise Malformed(
            ngettext_lazy(
                "A name has 1 to %(max)d character, not %(length)d",
                "A name has 1 to %(max)d characters, not %(length)d",
                "max",
            ),
            max=max_length,
            length=len(name),
        )
    refuse_unsafe_characters(name)
    if not any(character.isalnum() for character in name_key(name)):
        raise Malformed(gettext_noop("A name needs at least one letter or digit"))
    return name


def tidy_spaces(typed: str) -> str:
    """The text as a page would show it: on one line, with a run of spaces as one."""
    return _EXTRA_SPACE.sub(" ", typed.strip())


def refuse_unsafe_characters(text: str) -> None:
    if found := _UNSAFE.search(text):
        raise Malformed(
            gettext_noop("This text cannot contain the invisible character %(character)s"),
            character=f"U+{ord(found[0]):04X}",
        )


def name_key(name: str) -> str:
    """Two names are the same if their keys are. Keys are stored, so a change needs a migration."""
    folded = unicodedata.normalize("NFKC", _SHAPING.sub("", name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def friendly_name() -> str:
    adjective, animal = secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())
    return f"{adjective}{animal}{secrets.randbelow(9900) + 100}"


def _is_invisible(character: str) -> bool:
    if unicodedata.category(character) == "Zs" or _NEWEST_EMOJI.match(character):
        return False
    return not character.isprintable() or character in _BLANKS
