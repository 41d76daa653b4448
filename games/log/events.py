"""Events, which are plain JSON objects, and the hash that chains them."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import orjson

Event = dict[str, Any]

OUTAGE_DELAY = "outage_delay_ms"
"""Only on an event that its player's clock timed: how much later the server got the command."""

PAUSED_MS = "paused_ms"
"""Only on the event after a `paused`: how long the clock stood still."""

canonical_json = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def event_json(event: Event) -> str:
    """The same text as `canonical_json`, ten times as fast. Only for events that `decide` made."""
    text = orjson.dumps(event, option=orjson.OPT_SORT_KEYS).decode()
    return text if text.isascii() else canonical_json(event)


def received_ms(event: Event) -> int:
    """The event's time by the server's clock alone."""
    return int(event["at_ms"] + event.get(OUTAGE_DELAY, 0))


def event_hash(previous: str, event: Mapping[str, object]) -> str:
    """The hash of `event`, given that of the one before it or, for the first, the game's id."""
    body = {key: value for key, value in event.items() if key != "hash"}
    return sha256((previous + canonical_json(body)).encode()).hexdigest()


def link(previous: str, body: Event) -> str:
    """The same as `event_hash`, but quicker. Only for what `decide` made, before it has a hash."""
    return sha256((previous + event_json(body)).encode()).hexdigest()
