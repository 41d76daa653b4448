"""The exported log: a whole game in one JSON document, which anyone can verify."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired

# Before Python 3.12, only this TypedDict can be described in OpenAPI.
from typing_extensions import TypedDict

from games.log.events import Event
from games.log.fields import field, id_field, parse_object
from games.log.projection import BadEvent, project
from games.log.state import GameState, Status
from games.refusal import Malformed, excerpt

FORMAT = 1


class NotALog(ValueError):
    """The input is no exported log at all, so there is nothing to verify."""


class Outcome(TypedDict):
    status: Status
    time_ms: int
    moves: int
    score: int


class Log(TypedDict):
    format: int
    game: str
    events: list[Event]
    result: Outcome
    signature: NotRequired[str]


def outcome(state: GameState) -> Outcome:
    return Outcome(status=state.status, time_ms=state.at_ms, moves=state.moves, score=state.score)


def export(state: GameState, events: Sequence[Event]) -> Log:
    return Log(format=FORMAT, game=state.game_id, events=list(events), result=outcome(state))


def read_log(text: str | bytes) -> dict[str, Any]:
    """Parse a file's content for `verify`. Raises `NotALog`."""
    try:
        return parse_object(text)
    except Malformed as error:
        raise NotALog(error.message) from None


def verify(log: Mapping[str, object]) -> GameState:
    """Replay an exported log and check its result. Raises `BadEvent` or `NotALog`."""
    try:
        if (version := field(log, "format", int)) != FORMAT:
            raise NotALog(f"Log format {excerpt(version)} is unknown to this release")
        game_id, events = id_field(log, "game"), field(log, "events", list)
        claimed = field(log, "result", dict)
    except Malformed as error:
        raise NotALog(f"Not an exported log: {error}") from None

    state = project(game_id, events)
    if not state.ended and claimed.get("status") != Status.PLAYING:
        reason = f"the result says {excerpt(claimed.get('status'))}, but the game has not ended"
        raise BadEvent(state.seq + 1, f"It is missing: {reason} at event {state.seq}")
    for name, derived in outcome(state).items():
        value = claimed.get(name)
        if value != derived or isinstance(value, bool):
            reason = f'The result has "{name}" {excerpt(value)}, but the log ends with {derived}'
            raise BadEvent(state.seq, reason)
    return state
