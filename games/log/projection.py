"""From events to state. No event is taken on trust: each is decided again, and compared."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from games.log.actions import Action, Expire, Hint, Resign, Restart, SetAutoplay, Undo
from games.log.decisions import RULES_VERSION, decide, start
from games.log.events import Event, canonical_json, event_hash
from games.log.fields import field, id_field, is_id
from games.log.state import GameState
from games.refusal import Malformed, Refusal, excerpt
from games.rules import Move

# Three centuries: longer than any game can stay open, and still a date that can be written.
_LATEST_MS = 10**13

_move: Callable[[str, str], Move] = cache(Move)

_MARKERS: dict[str, Action] = {
    "undone": Undo(),
    "restarted": Restart(),
    "hinted": Hint(),
    "resigned": Resign(),
    "expired": Expire(),
}


class BadEvent(Exception):
    """The first place at which a log does not hold."""

    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(seq, reason)
        self.seq = seq
        self.reason = reason

    def __str__(self) -> str:
        return f"event {self.seq}: {self.reason}"


def project(game_id: str, events: Iterable[object]) -> GameState:
    """Replay a game from its deal. Raises `BadEvent`."""
    remaining = iter(events)
    state = _begin(game_id, next(remaining, None))
    for event in remaining:
        state = apply(state, event)
    return state


def apply(state: GameState, event: object) -> GameState:
    """The state after one more event. Raises `BadEvent`."""
    if (after := _if_sound(state, event)) is not None:
        return after
    seq = state.seq + 1
    try:
        claimed = _linked(event, seq, state.hash)
        at_ms = field(claimed, "at_ms", int)
        if at_ms < state.at_ms:
            raise Malformed(f"Time runs backwards, from {state.at_ms} ms to {at_ms} ms")
        if at_ms > _LATEST_MS:
            raise Malformed(f"No game lasts {excerpt(at_ms)} ms")
        command_id = id_field(claimed, "id") if "id" in claimed else None
        return _matching(decide(state, _action(claimed), at_ms, command_id), claimed)
    except Refusal as refusal:
        raise BadEvent(seq, _explain(refusal)) from None


def _if_sound(state: GameState, event: Any) -> GameState | None:
    """The quick way, with one hash. Only an event that fails here is gone through step by step."""
    try:
        at_ms, command_id = event["at_ms"], event.get("id")
        # 1.0 and true would both pass for 1 below.
        whole = type(at_ms) is type(event["seq"]) is type(event.get("undoes", 0)) is int
        if whole and at_ms <= _LATEST_MS and (command_id is None or is_id(command_id)):
            after = decide(state, _action(event), at_ms, command_id)
            if after.event == event:
                return after
    except (Refusal, LookupError, TypeError):
        pass
    return None


def _begin(game_id: str, event: object) -> GameState:
    try:
        claimed = _linked(event, 0, game_id)
        if claimed.get("type") != "started":
            raise Malformed('A log begins with "started"')
        if (rules := field(claimed, "rules", int)) != RULES_VERSION:
            raise Malformed(f"Rules version {excerpt(rules)} is unknown to this release")
        deal, autoplay = field(claimed, "deal", int), field(claimed, "autoplay", bool)
        return _matching(start(game_id, deal, autoplay=autoplay), claimed)
    except Refusal as refusal:
        raise BadEvent(0, _explain(refusal)) from None


def _linked(event: object, seq: int, previous_hash: str) -> Event:
    if event is None:
        raise Malformed("It is missing")
    if not isinstance(event, dict):
        raise Malformed(f"Expected an object, not {excerpt(event)}")
    if (found := field(event, "seq", int)) != seq:
        raise Malformed(f"It is missing or out of order: seq {excerpt(found)} stands in its place")
    if field(event, "hash", str) != event_hash(previous_hash, event):
        raise Malformed("Its hash does not match: it was edited, or is from another game")
    return event


def _action(event: Event) -> Action:
    kind = field(event, "type", str)
    if kind == "moved":
        return _move(field(event, "card", str), field(event, "to", str))
    if kind == "autoplay_set":
        return SetAutoplay(field(event, "on", bool))
    if kind not in _MARKERS:
        raise Malformed(f"No event of type {excerpt(kind)} can stand here")
    return _MARKERS[kind]


def _matching(state: GameState, claimed: Event) -> GameState:
    """Both hashes are sound by now, so they are equal only if the events are."""
    if state.hash == claimed["hash"]:
        return state
    for name in sorted((claimed.keys() | state.event.keys()) - {"hash"}):
        if name not in state.event:
            raise Malformed(f"It has an unknown field, {excerpt(name)}")
        if (derived := canonical_json(state.event[name])) != canonical_json(claimed.get(name)):
            raise Malformed(f'"{name}" should be {derived}, not {excerpt(claimed.get(name))}')
    raise AssertionError("equal events have equal hashes")


def _explain(refusal: Refusal) -> str:
    if isinstance(refusal, Malformed):
        return refusal.message
    return f"The rules refuse it as {refusal.code}: {refusal.message}"
