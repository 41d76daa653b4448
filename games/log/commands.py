"""A player's command: an action, the client's id for it, and the `seq` of its event."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.log.actions import Action, Hint, Pause, Resign, Restart, Resume, SetAutoplay, Undo
from games.log.fields import field, id_field
from games.refusal import Malformed, excerpt
from games.rules import FREECELL, Move, Variant


@dataclass(frozen=True, slots=True)
class LightOn(Hint):
    """Switching the winnable light on, which the log records as a hint."""


_WITHOUT_FIELDS: dict[str, Action] = {
    "undo": Undo(),
    "restart": Restart(),
    "resign": Resign(),
    "hint": Hint(),
    "light": LightOn(),
    "pause": Pause(),
    "resume": Resume(),
}


@dataclass(frozen=True, slots=True)
class Command:
    id: str
    seq: int
    action: Action
    at_ms: int | None = None
    """When the client says that it was made. That counts only in an outage of the site."""


def read_command(frame: Mapping[str, object], variant: Variant = FREECELL) -> Command:
    """Raises `Malformed`. Fields that it does not know are ignored."""
    action = _action(frame, variant)
    # A move is never refused for its time, which nearly always goes unused.
    at_ms = claimed if type(claimed := frame.get("at_ms")) is int else None
    return Command(id_field(frame, "id"), field(frame, "seq", int), action, at_ms)


def _action(frame: Mapping[str, object], variant: Variant) -> Action:
    kind = field(frame, "type", str)
    if kind == "move":
        return Move(field(frame, "card", str), field(frame, "to", str), variant)
    if kind == "set_autoplay":
        return SetAutoplay(field(frame, "on", bool))
    if kind not in _WITHOUT_FIELDS:
        known = ", ".join(["move", *_WITHOUT_FIELDS, "set_autoplay", "sync", "outlook"])
        raise Malformed(f"{excerpt(kind)} is not a command: use one of {known}")
    return _WITHOUT_FIELDS[kind]
