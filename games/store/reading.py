"""Reading games and their events."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

import orjson
from django.utils import timezone

from games import log
from games.infra import plain_sql
from games.log.fields import is_id
from games.modes import kinds_where
from games.refusal import Malformed, Refusal, gettext_noop
from games.store.models import Game, Snapshot
from games.store.packing import unpack

_GAMES_PER_QUERY = 200


class History(NamedTuple):
    events: list[log.Event]
    state: log.GameState


@dataclass
class StoredLog:
    """A game's events after some `seq`, as the database has them: packed, or a row for each."""

    game_id: str
    after: int
    rows: list[str] = field(default_factory=list)
    packed: bytes = b""
    last_hash: str = ""
    """That of a packed log."""

    def texts(self) -> list[str]:
        unpacked = unpack(self.game_id, self.packed, self.last_hash) if self.last_hash else []
        return unpacked[self.after + 1 :] + self.rows

    def events(self) -> list[log.Event]:
        """Raises `BadEvent`."""
        return [_decode(seq, text) for seq, text in enumerate(self.texts(), self.after + 1)]

    def digest(self) -> bytes:
        return sha256("\n".join([self.last_hash, *self.rows]).encode() + self.packed).digest()


def load_game(game_id: str) -> Game:
    """Load a game for no viewer. Views use `games.access` instead. Raises `not_found`."""
    for game in Game.objects.select_related("player").filter(id=game_id) if is_id(game_id) else ():
        return game
    raise no_such_game()


def no_such_game() -> Refusal:
    return Refusal("not_found", gettext_noop("There is no such game"))


def every_game(*related: str) -> Iterator[tuple[Game, StoredLog]]:
    """Uses many short queries, so that no transaction stays open for the whole loop."""
    last_id = ""
    in_order = Game.objects.select_related(*related).order_by("id")
    while games := list(in_order.filter(id__gt=last_id)[:_GAMES_PER_QUERY]):
        yield from zip(games, stored_logs([game.id for game in games]).values(), strict=True)
        last_id = games[-1].id


def replay(game: Game, stored: StoredLog | None = None) -> History:
    """The game's events and the state that they add up to. Raises `BadEvent`."""
    events = (stored or stored_log(game.id)).events()
    state = log.project(game.id, events)
    check_start(game, state)
    return History(events, state)


def check_start(game: Game, state: log.GameState) -> None:
    """Raises `BadEvent` unless the log starts from what the game was given."""
    try:
        given = game.setup
    except Malformed as error:
        raise log.BadEvent(0, f"The game was given no valid start: {error}") from None
    if state.setup != given:
        raise log.BadEvent(0, "It names a different deal from the one that the game was given")
    if state.strict != game.strict:
        raise log.BadEvent(0, "It disagrees with the game about strict play")


def read_events(game_id: str, after: int = -1) -> list[log.Event]:
    return stored_log(game_id, after).events()


def stored_log(game_id: str, after: int = -1) -> StoredLog:
    return stored_logs([game_id], after)[game_id]


def stored_logs(game_ids: Sequence[str], after: int = -1) -> dict[str, StoredLog]:
    logs = {game_id: StoredLog(game_id, after) for game_id in game_ids}
    for game_id, _, text, packed in plain_sql.stored_logs(game_ids, after):
        if packed is None:
            logs[game_id].rows.append(text)
        else:
            logs[game_id].packed, logs[game_id].last_hash = packed, text
    return logs


def latest_seqs(game_ids: Iterable[str]) -> dict[str, int]:
    return dict(Snapshot.objects.filter(game_id__in=game_ids).values_list("game_id", "seq"))


def open_games_of(player_id: str) -> list[plain_sql.Open]:
    """The few of a player's games that can be running, found without reading the others."""
    return plain_sql.open_games(player_id, timezone.now(), kinds_played_one_at_a_time())


def kinds_played_one_at_a_time() -> tuple[str, ...]:
    """Starting a game of such a kind resigns the one before."""
    return kinds_where(lambda mode: mode.ranked and mode.idle_timeout)


def _decode(seq: int, text: str) -> log.Event:
    """Anything that is JSON passes. Replaying refuses what is no event."""
    try:
        event: log.Event = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise log.BadEvent(seq, f"Not JSON: {error}") from None
    return event
