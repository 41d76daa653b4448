"""Reading games and their events."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils import timezone

from games import log
from games.infra import plain_sql
from games.log.fields import is_id, parse_object
from games.modes import kinds_where
from games.refusal import Malformed, Refusal, gettext_noop
from games.store.models import Game, Snapshot
from games.store.packing import unpack

_GAMES_PER_QUERY = 500


class History(NamedTuple):
    events: list[log.Event]
    state: log.GameState


def load_game(game_id: str) -> Game:
    """Load a game for no viewer. Views use `games.access` instead. Raises `not_found`."""
    for game in Game.objects.select_related("player").filter(id=game_id) if is_id(game_id) else ():
        return game
    raise no_such_game()


def no_such_game() -> Refusal:
    return Refusal("not_found", gettext_noop("There is no such game"))


def every_game() -> Iterator[Game]:
    """Uses many short queries, so that no transaction stays open for the whole loop."""
    last_id = ""
    in_order = Game.objects.select_related("player").order_by("id")
    while games := list(in_order.filter(id__gt=last_id)[:_GAMES_PER_QUERY]):
        yield from games
        last_id = games[-1].id


def replay(game: Game) -> History:
    """The game's events and the state that they add up to. Raises `BadEvent`."""
    events = read_events(game.id)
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
    return decode_events(event_texts(game_id, after), after)


def event_texts(game_id: str, after: int = -1) -> list[str]:
    return logs_of([game_id], after)[game_id]


def logs_of(game_ids: Sequence[str], after: int = -1) -> dict[str, list[str]]:
    """The texts of each game's events, packed or not."""
    logs: dict[str, list[str]] = {game_id: [] for game_id in game_ids}
    for game_id, _, text, packed in plain_sql.stored_logs(game_ids, after):
        logs[game_id] += [text] if packed is None else unpack(game_id, packed, text)[after + 1 :]
    return logs


def decode_events(texts: Iterable[str], after: int = -1) -> list[log.Event]:
    return [_decode(seq, text) for seq, text in enumerate(texts, after + 1)]


def latest_seqs(game_ids: Iterable[str]) -> dict[str, int]:
    return dict(Snapshot.objects.filter(game_id__in=game_ids).values_list("game_id", "seq"))


def open_games_of(player_id: str) -> list[plain_sql.Open]:
    """The few of a player's games that can be running, found without reading the others."""
    # Starting a game of such a kind resigns the one before.
    kinds = kinds_where(lambda mode: mode.ranked and mode.idle_timeout)
    return plain_sql.open_games(player_id, timezone.now(), kinds)


def _decode(seq: int, body: str) -> log.Event:
    try:
        return parse_object(body)
    except Malformed as error:
        raise log.BadEvent(seq, error.message) from None
