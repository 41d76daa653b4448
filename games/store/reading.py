"""Reading games and their events."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games import log
from games.log.fields import is_id, parse_object
from games.refusal import Malformed, Refusal, gettext_noop
from games.store.models import Event, Game, Snapshot

_GAMES_PER_QUERY = 500


class History(NamedTuple):
    events: list[log.Event]
    state: log.GameState


def find_game(game_id: str) -> Game:
    games = Game.objects.select_related("player")
    for game in games.filter(id=game_id) if is_id(game_id) else ():
        return game
    raise Refusal("not_found", gettext_noop("There is no such game"))


def every_game() -> Iterator[Game]:
    """Uses many short queries, so that no transaction stays open for the whole loop."""
    last_id = ""
    while games := list(Game.objects.filter(id__gt=last_id).order_by("id")[:_GAMES_PER_QUERY]):
        yield from games
        last_id = games[-1].id


def replay(game: Game) -> History:
    """The game's events and the state that they add up to. Raises `BadEvent`."""
    events = read_events(game.id)
    state = log.project(game.id, events)
    if state.setup != game.setup:
        raise log.BadEvent(0, "It names a different deal from the one that the game was given")
    if state.strict != game.strict:
        raise log.BadEvent(0, "It disagrees with the game about strict play")
    return History(events, state)


def read_events(game_id: str, after: int = -1) -> list[log.Event]:
    rows = Event.objects.filter(game_id=game_id, seq__gt=after).order_by("seq")
    return [_decode(seq, body) for seq, body in rows.values_list("seq", "body")]


def latest_seqs(game_ids: Iterable[str]) -> dict[str, int]:
    return dict(Snapshot.objects.filter(game_id__in=game_ids).values_list("game_id", "seq"))


def _decode(seq: int, body: str) -> log.Event:
    try:
        return parse_object(body)
    except Malformed as error:
        raise log.BadEvent(seq, error.message) from None
