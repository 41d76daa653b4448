"""The `changes` frame, which takes a client from one state of a race to a later one."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from frontend.races.schemas import Race, Racer
from games.log import Status

# These change with nearly every move, so they are sent as a row of numbers, without their names.
_COUNTERS = "seq", "moves", "cards_home", "score"


def changes_frame(before: Race, after: Race) -> dict[str, Any]:
    """docs/api.md has the format. A racer is identified by their index in `racers`."""
    racers, counters = {}, []
    pairs = zip_longest(before["racers"][: len(after["racers"])], after["racers"])
    for index, (there, new) in enumerate(pairs):
        # After someone leaves a lobby, the others move up, and each is sent whole.
        old = there if there and there["player"] == new["player"] else None
        if fields := _changed(_slow_fields(old) if old else {}, _slow_fields(new)):
            racers[str(index)] = fields
        if (row := _counters(new)) and row != _counters(old):
            counters.append([index, *row])
    return {
        "type": "changes",
        "race": _changed({**before, "racers": None}, {**after, "racers": None}),
        "size": len(after["racers"]),
        "racers": racers,
        "counters": counters,
    }


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The fields whose values differ. Of an object in both, only its changed fields are kept."""
    return {
        name: _changed(old[name], value)
        if isinstance(value, dict) and isinstance(old.get(name), dict)
        else value
        for name, value in new.items()
        if name not in old or old[name] != value
    }


def _slow_fields(racer: Racer) -> Mapping[str, Any]:
    """A racer without their counters, and without what a client can work out for itself."""
    if (game := racer["game"]) is None:
        return racer
    left_out = {*_COUNTERS, "player"}
    if game["status"] == Status.PLAYING:
        left_out.add("elapsed_ms")
    return {**racer, "game": {name: value for name, value in game.items() if name not in left_out}}


def _counters(racer: Racer | None) -> list[object]:
    game: Mapping[str, object] | None = racer["game"] if racer else None
    return [game[name] for name in _COUNTERS] if game else []
