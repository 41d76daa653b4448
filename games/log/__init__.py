"""A game as a hash-chained log of events: deciding the next one, projecting, verifying."""

# ruff: noqa: E402 (the compiled modules must be in place before the imports)

from games.compiled import LOG

LOG.replace_source()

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
from games.log.decisions import MAX_EVENTS, decide, start
from games.log.events import Event, event_hash
from games.log.exports import Log, NotALog, Outcome, export, read_log, verify
from games.log.projection import BadEvent, apply, project
from games.log.state import GameState, Status
from games.refusal import Refusal

__all__ = [
    "MAX_EVENTS",
    "Action",
    "BadEvent",
    "Event",
    "Expire",
    "GameState",
    "Hint",
    "Log",
    "NotALog",
    "Outcome",
    "Pause",
    "Refusal",
    "Resign",
    "Restart",
    "Resume",
    "SetAutoplay",
    "Status",
    "Undo",
    "apply",
    "decide",
    "event_hash",
    "export",
    "project",
    "read_log",
    "start",
    "verify",
]
