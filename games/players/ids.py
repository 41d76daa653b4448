"""Ids that appear in URLs."""

import secrets
import string

ID_LENGTH = 16
_ALPHABET = string.ascii_letters + string.digits


def new_id() -> str:
    """95 random bits, with no punctuation that a chat program might cut off the end of a link."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(ID_LENGTH))
