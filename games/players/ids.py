"""Ids that appear in addresses."""

import secrets
import string

ID_LENGTH = 16
_ALPHABET = string.ascii_letters + string.digits


def new_id() -> str:
    """95 random bits, with no punctuation for a chat program to cut off a link."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(ID_LENGTH))
