"""Rebuilding a game's state from its events. Each event is decided again, and must match."""

from collections.abc import Iterable

from games.log.actions import (
    Action,
    Expire,
    Hint,
    Pause,
    Resign,
    Restart,
    Resume,
    SetAutoplay,
    Undo,
)
from games.log.decisions import RULES_VERSION, decide, start
from games.log.events import OUTAGE_DELAY, PAUSED_MS, Event, canonical_json, event_hash
from games.log.fields import board_field, field, id_field, is_id
from games.log.state import GameState
from games.refusal import Malformed, Refusal, excerpt
from games.rules import FREECELL, Setup, Variant, find_variant
from games.rules.moves import known_move

# Three centuries: longer than any game can stay open, and still a date that can be written.
_LATEST_MS = 10**13


_WITHOUT_FIELDS: dict[str, Action] = {
    "undone": Undo(),
    "restarted": Restart(),
    "hinted": Hint(),
    "paused": Pause(),
    "resumed": Resume(),
    "resigned": Resign(),
    "expired": Expire(),
}


class BadEvent(Exception):
    """The first event at which a log is invalid."""

    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(seq, reason)
        self.seq = seq
        self.reason = reason

    def __str__(self) -> str:
        return f"event {self.seq}: {self.reason}"


def project(game_id: str, events: Iterable[object]) -> GameState:
    """Replay a game from its start. Raises `BadEvent`."""
    remaining = iter(events)
    state = _begin(game_id, next(remaining, None))
    for event in remaining:
        state = apply(state, event)
    return state


def apply(state: GameState, event: object) -> GameState:
    """The state after one more event. Raises `BadEvent`."""
    if type(event) is dict and (after := _apply_if_valid(state, event)) is not None:
        return after
    seq = state.seq + 1
    try:
        claimed = _check_link(event, seq, state.hash)
        at_ms = field(claimed, "at_ms", int)
        if at_ms < state.at_ms:
            raise Malformed(f"Time runs backwards, from {state.at_ms} ms to {at_ms} ms")
        if at_ms > _LATEST_MS:
            raise Malformed(f"No game lasts {excerpt(at_ms)} ms")
        command_id = id_field(claimed, "id") if "id" in claimed else None
        real_ms = at_ms + state.paused_ms + _pause_ms(state, claimed)
        action, received_ms = _action(claimed, state.layout.variant), real_ms + _delay_ms(claimed)
        return _check_match(decide(state, action, real_ms, command_id, received_ms), claimed)
    except Refusal as refusal:
        raise BadEvent(seq, _explain(refusal)) from None


def _apply_if_valid(state: GameState, event: Event) -> GameState | None:
    """The fast path, with one hash. Any other event is checked again, field by field."""
    if state.was_paused:
        return None
    try:
        at_ms, command_id = event["at_ms"], event.get("id")
        # 1.0 and true would both pass for 1 below.
        whole = type(at_ms) is type(event["seq"]) is type(event.get("undoes", 0)) is int
        if whole and at_ms <= _LATEST_MS and (command_id is None or is_id(command_id)):
            variant, is_move = state.layout.variant, event["type"] == "moved"
            action = (
                known_move(event["card"], event["to"], variant)
                if is_move
                else _action(event, variant)
            )
            after: GameState = decide(state, action, at_ms, command_id)
            if after.event == event:
                return after
    except (Refusal, LookupError, TypeError):
        pass
    return None


def _begin(game_id: str, event: object) -> GameState:
    try:
        claimed = _check_link(event, 0, game_id)
        if claimed.get("type") != "started":
            raise Malformed('A log begins with "started"')
        if (rules := field(claimed, "rules", int)) != RULES_VERSION:
            raise Malformed(f"Rules version {excerpt(rules)} is unknown to this release")
        setup, autoplay = _setup(claimed), field(claimed, "autoplay", bool)
        strict = "strict" in claimed and field(claimed, "strict", bool)
        return _check_match(start(game_id, setup, autoplay=autoplay, strict=strict), claimed)
    except Refusal as refusal:
        raise BadEvent(0, _explain(refusal)) from None


def _setup(started: Event) -> Setup:
    variant = find_variant(field(started, "variant", str)) if "variant" in started else FREECELL
    if "board" in started and "deal" not in started:
        return Setup.from_position(board_field(started, "board", variant))
    return Setup.from_deal(field(started, "deal", int), variant)


def _check_link(event: object, seq: int, previous_hash: str) -> Event:
    if event is None:
        raise Malformed("It is missing")
    if not isinstance(event, dict):
        raise Malformed(f"Expected an object, not {excerpt(event)}")
    if (found := field(event, "seq", int)) != seq:
        raise Malformed(f"It is missing or out of order: seq {excerpt(found)} stands in its place")
    if field(event, "hash", str) != event_hash(previous_hash, event):
        raise Malformed("Its hash does not match: it was edited, or is from another game")
    return event


def _action(event: Event, variant: Variant) -> Action:
    kind = field(event, "type", str)
    if kind == "moved":
        return known_move(field(event, "card", str), field(event, "to", str), variant)
    if kind == "autoplay_set":
        return SetAutoplay(field(event, "on", bool))
    if kind not in _WITHOUT_FIELDS:
        raise Malformed(f"No event of type {excerpt(kind)} can stand here")
    return _WITHOUT_FIELDS[kind]


def _pause_ms(state: GameState, event: Event) -> int:
    if not state.is_paused:
        return 0
    if not 0 <= (pause_ms := field(event, PAUSED_MS, int)) <= _LATEST_MS - state.real_ms:
        raise Malformed(f"No pause lasts {excerpt(pause_ms)} ms")
    return pause_ms


def _delay_ms(event: Event) -> int:
    if OUTAGE_DELAY not in event:
        return 0
    if not 0 < (delay_ms := field(event, OUTAGE_DELAY, int)) <= _LATEST_MS:
        raise Malformed(f"No outage delays a command by {excerpt(delay_ms)} ms")
    return delay_ms


def _check_match(state: GameState, claimed: Event) -> GameState:
    """Both hashes have been checked, so they are equal only if the events are."""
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
