"""Reading a position that a route or a form was given."""

import re
from typing import Annotated

from pydantic import SkipValidation

from frontend.table import schemas
from games import notation
from games.log.fields import board_field
from games.notation.variant_names import agreed
from games.refusal import Malformed, excerpt, gettext_noop
from games.rules import FREECELL, SUITS, Setup, find_variant

# `read_setup` checks it, because pydantic's error for a union would describe only its first type.
BoardInput = Annotated[str | schemas.Board, SkipValidation]

_KEY_OF_A_POSITION = re.compile(r"[a-z0-9-]+:[0-9A-Z]*(?:-[0-9A-Z]*){3,}")


def read_setup(board: object, variant_key: str | None = None) -> Setup:
    """Reads a Board, a `Setup.key`, or any text that `solve` reads. Raises `Malformed`."""
    variant = None if variant_key is None else find_variant(variant_key)
    if isinstance(board, str):
        if not _KEY_OF_A_POSITION.fullmatch(key := board.strip()):
            return notation.read_setup(board, variant)
        setup = Setup.from_key(key)
        agreed(variant, setup.variant)
        return setup
    if not isinstance(board, dict):
        neither = gettext_noop('"board" must be text or a Board, not %(value)s')
        raise Malformed(neither, value=excerpt(board))
    position = board_field({"board": board}, "board", variant or FREECELL)
    unknown = (board.keys() - {"columns", "cells", "home"}) | (board["home"].keys() - set(SUITS))
    if unknown:
        raise Malformed(gettext_noop("A Board has no field %(name)s"), name=excerpt(min(unknown)))
    return Setup.from_position(position)
