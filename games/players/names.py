"""Players' names: any script, no invisible characters, and no two that differ only in case."""

import secrets
import unicodedata

from games.refusal import Malformed, gettext_noop, ngettext_lazy

MAX_NAME_LENGTH = 32
ERASED = "Deleted player"

# Unicode classifies these as letters, symbols or marks, but they are invisible.
_BLANKS = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U00016fe4\U0001d159")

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
    """The name as it is stored and shown. Raises `Malformed`."""
    name = unicodedata.normalize("NFKC", typed).strip(" ")
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise Malformed(
            ngettext_lazy(
                "A name has 1 to %(max)d character, not %(length)d",
                "A name has 1 to %(max)d characters, not %(length)d",
                "max",
            ),
            max=MAX_NAME_LENGTH,
            length=len(name),
        )
    for character in name:
        if _is_invisible(character):
            raise Malformed(
                gettext_noop("A name cannot contain the invisible character %(character)s"),
                character=f"U+{ord(character):04X}",
            )
    if not any(character.isalnum() for character in name):
        raise Malformed(gettext_noop("A name needs at least one letter or digit"))
    # A page shows a run of spaces as one, which would let two names look alike.
    name = " ".join(name.split())
    if name_key(name).startswith(name_key(ERASED)):
        raise Malformed(gettext_noop("A name cannot begin with “%(prefix)s”"), prefix=ERASED)
    return name


def name_key(name: str) -> str:
    """Two names are the same if their keys are."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def friendly_name() -> str:
    adjective, animal = secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())
    return f"{adjective}{animal}{secrets.randbelow(9900) + 100}"


def _is_invisible(character: str) -> bool:
    return (
        not character.isprintable()
        or character in _BLANKS
        or "VARIATION SELECTOR" in unicodedata.name(character, "")
    )
