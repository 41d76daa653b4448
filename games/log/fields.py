"""Strict reading of JSON from outside, where `true` is not 1 and 1.0 is not 1."""

import json
import re
from collections.abc import Mapping
from typing import Any, TypeGuard, TypeVar

from games.refusal import Malformed, excerpt
from games.rules import SUITS, Board, Card, Variant

T = TypeVar("T")

_ID = re.compile(r"[A-Za-z0-9_-]{1,32}")
_TYPE_NAMES = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "a string",
}


def parse_object(text: str | bytes) -> dict[str, Any]:
    """Bytes may be UTF-8, -16 or -32, with or without a byte-order mark."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"Not JSON: {error.msg.removesuffix(' at')} at {place}") from None
    except UnicodeDecodeError as error:
        raise Malformed(f"Not JSON: byte {error.start} is not text") from None
    except RecursionError:
        raise Malformed("The JSON is nested too deeply") from None
    except ValueError:
        raise Malformed("The JSON holds a number with too many digits") from None
    if not isinstance(value, dict):
        raise Malformed(f"Expected a JSON object, not {excerpt(value)}")
    return value


def field(source: Mapping[str, object], name: str, kind: type[T]) -> T:
    if name not in source:
        raise Malformed(f'"{name}" is missing')
    value = source[name]
    if type(value) is not kind:
        raise Malformed(f'"{name}" must be {_TYPE_NAMES[kind]}, not {excerpt(value)}')
    return value


def is_id(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


def id_field(source: Mapping[str, object], name: str) -> str:
    value = field(source, name, str)
    if not is_id(value):
        raise Malformed(f'"{name}" must be 1 to 32 of A-Z, a-z, 0-9, _ and -')
    return value


def board_field(source: Mapping[str, object], name: str, variant: Variant) -> Board:
    """The reverse of `Board.as_json`. It does not check that the board is complete."""
    board = field(source, name, dict)
    columns, home = field(board, "columns", list), field(board, "home", dict)
    if not all(isinstance(column, list) for column in columns):
        raise Malformed('Each of "columns" must be a list')
    return Board(
        tuple(tuple(map(Card, column)) for column in columns),
        tuple(None if card is None else Card(card) for card in field(board, "cells", list)),
        tuple(field(home, suit, int) for suit in SUITS),
        variant,
    )
