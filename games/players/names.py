"""Players' names: any script, nothing invisible, and unique as people would see it."""

import secrets
import unicodedata

from games.refusal import Malformed

MAX_NAME_LENGTH = 32
ERASED = "Deleted player"

# Unicode files these as letters, symbols or marks, yet they draw nothing.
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
        raise Malformed(f"A name has 1 to {MAX_NAME_LENGTH} characters, not {len(name)}")
    for character in name:
        if _is_invisible(character):
            raise Malformed(f"A name cannot hold the invisible character U+{ord(character):04X}")
    if not any(character.isalnum() for character in name):
        raise Malformed("A name needs at least one letter or digit")
    # A page shows a run of spaces as one, which would let two names look alike.
    name = " ".join(name.split())
    if name_key(name).startswith(name_key(ERASED)):
        raise Malformed(f"A name cannot begin with “{ERASED}”")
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
