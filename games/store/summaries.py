"""What a replay found in an ended game's log. It is cached, so that readers need not replay it.

An ended game gets no more events. A summary has a digest of what was verified, so a log
that was changed in the database afterwards is replayed again, and refused. Results, `rebuild` and
`audit` never read this cache. It holds sealed cards: callers must ask `games.seals` first.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise

import orjson
from django.core.cache import cache

from games import log
from games.log.history import KeptMove, ProgressPoint, moves_at, project_with_progress
from games.rules import Board, take_turn
from games.store.models import Game
from games.store.packing import later_events_unhashed
from games.store.reading import History, StoredLog, check_start, stored_log

_CACHED_FOR_S = 6 * 60 * 60


@dataclass(frozen=True)
class Summary:
    digest: bytes
    state: log.GameState
    """The last state. It lacks the positions before the last, which only a replay gives."""
    flat_progress: list[int]
    """Each point's two numbers in turn. Thousands of named tuples would be slow to unpickle."""
    kept_seqs: list[int]
    """The events of the moves that were not undone."""
    slowest_move_ms: int
    undone: int

    @property
    def progress(self) -> list[ProgressPoint]:
        return list(map(ProgressPoint, self.flat_progress[::2], self.flat_progress[1::2]))


@dataclass
class VerifiedLog:
    stored: StoredLog
    summary: Summary
    replayed: History | None = None
    """None if the summary came from the cache."""

    @property
    def state(self) -> log.GameState:
        return self.replayed.state if self.replayed else self.summary.state

    @cached_property
    def history(self) -> History:
        return self.replayed or History(self.stored.events(), self.summary.state)

    def later_events_for_page(self) -> orjson.Fragment:
        """All but the first. A page needs no hashes, which are most of the cost of unpacking."""
        if self.stored.packed:
            return orjson.Fragment(later_events_unhashed(self.stored.packed))
        return orjson.Fragment(f"[{','.join(self.stored.rows[1:])}]")

    def kept_moves(self) -> list[KeptMove]:
        events, state = self.history
        return moves_at(self.summary.kept_seqs, events, state.layout.variant)

    def kept_boards(self) -> list[Board]:
        """The start, and the board after each kept move."""
        events, state = self.history
        boards = [state.layout]
        for kept in self.kept_moves():
            autoplay = bool(events[kept.seq]["auto"])
            boards.append(take_turn(boards[-1], kept.move, autoplay=autoplay).board)
        return boards


def replay_and_summarize(game: Game) -> VerifiedLog:
    """Always replays. Raises `BadEvent`."""
    return _replay(game, stored_log(game.id))


def verified_log(game: Game) -> VerifiedLog:
    """Replays unless the game has ended and these same bytes were verified. Raises `BadEvent`."""
    stored = stored_log(game.id)
    # A game that has only started cannot be in the cache.
    summary: Summary | None = cache.get(_key(game.id)) if len(stored.rows) != 1 else None
    if summary is None or summary.digest != stored.digest():
        return _replay(game, stored)
    check_start(game, summary.state)
    return VerifiedLog(stored, summary)


def summary_of(game_id: str, last_hash: str) -> Summary:
    """For a game with a result, which has the hash. Usually makes no query. Raises `BadEvent`."""
    summary: Summary | None = cache.get(_key(game_id))
    if summary is None or summary.state.hash != last_hash:
        summary = replay_and_summarize(Game.objects.get(id=game_id)).summary
    return summary


def _replay(game: Game, stored: StoredLog) -> VerifiedLog:
    events = stored.events()
    state, progress = project_with_progress(game.id, events)
    check_start(game, state)
    seqs = [position.seq for position in state.position.history()]
    times = (events[after]["at_ms"] - events[before]["at_ms"] for before, after in pairwise(seqs))
    summary = Summary(
        digest=stored.digest(),
        state=replace(state, position=replace(state.position, previous=None)),
        flat_progress=[*chain(*progress)],
        kept_seqs=seqs[1:],
        slowest_move_ms=max(times, default=0),
        undone=sum(event["type"] == "moved" for event in events) - state.moves,
    )
    if state.ended:
        cache.set(_key(game.id), summary, _CACHED_FOR_S)
    return VerifiedLog(stored, summary, History(events, state))


def _key(game_id: str) -> str:
    return f"summary:{game_id}"
