"""What can be done to a game. Each action that is allowed becomes one event."""

from dataclasses import dataclass

from games.rules import Move


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the latest move that is not yet undone, with its auto-played cards."""


@dataclass(frozen=True, slots=True)
class Restart:
    """Take back every move. The clock runs on."""


@dataclass(frozen=True, slots=True)
class SetAutoplay:
    on: bool


@dataclass(frozen=True, slots=True)
class Hint:
    """Record that the player was given advice."""


@dataclass(frozen=True, slots=True)
class Pause:
    """Stop the clock until the next action, whichever that is."""


@dataclass(frozen=True, slots=True)
class Resume:
    """End a pause, and do nothing else."""


@dataclass(frozen=True, slots=True)
class Resign:
    """End the game at the player's wish."""


@dataclass(frozen=True, slots=True)
class Expire:
    """End the game at its deadline."""


Action = Move | Undo | Restart | SetAutoplay | Hint | Pause | Resume | Resign | Expire
