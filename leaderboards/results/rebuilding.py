"""Rebuilding snapshots and results from the logs."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.functions import Least

from games.infra.background import short_transaction
from games.jobs.models import Job
from games.jobs.queue import in_bulk, retry
from games.log import BadEvent, Status
from games.races.models import Race
from games.store.appending import RECORD_RESULT, save_snapshot
from games.store.models import Game, Quarantine, Snapshot
from games.store.quarantine import quarantine
from games.store.reading import load_game, replay
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.checking import check_games
from leaderboards.results.game_results import record_result
from leaderboards.results.models import Result
from leaderboards.results.race_results import repair_race


def rebuild() -> Iterator[tuple[Game, BadEvent | None]]:
    """Yields each game and its error, if any. It writes only what differs, so no move waits."""
    changed = set()
    for game, is_right in check_games():
        error = None
        if not is_right:
            changed.add(game.competition_id)
            with in_bulk():
                error = _rebuild_game(load_game(game.id))
        yield game, error
    for race_id, looks_right in _played_races():
        if race_id in changed or not looks_right:
            with in_bulk():
                repair_race(race_id)


def _played_races() -> list[tuple[str, bool]]:
    """Each with whether it has the plain result: all its games' finishes, and the last one's time.

    A race that was called off before it began has no result to keep.
    """
    games = Game.objects.filter(competition=OuterRef("pk"))
    latest = games.order_by("-snapshot__last_event_at").values("snapshot__last_event_at")[:1]
    unfinished = games.filter(Q(finish=None) | Q(snapshot__status=Status.PLAYING))
    is_plain = Q(result__ended_at=Least("closes_at", Subquery(latest)), decided_in_outage=False)
    races = Race.objects.filter(Exists(games)).annotate(plain=is_plain & ~Exists(unfinished))
    return list(races.values_list("pk", "plain"))


@short_transaction()
def _rebuild_game(game: Game) -> BadEvent | None:
    # A move made meanwhile waits for this lock, and then writes its newer snapshot over ours.
    Snapshot.objects.select_for_update().filter(game=game).first()
    # A new win is left to its job, which also decides whether to hold it.
    is_new = retry(Job.objects.filter(kind=RECORD_RESULT, key=game.id)) > 0
    Quarantine.objects.filter(game=game).delete()
    try:
        history = replay(game)
        save_snapshot(game, history.state)
        if not history.state.ended:
            _delete_result(game)
        elif not is_new:
            record_result(game, history)
    except BadEvent as error:
        quarantine(game, error)
        _delete_result(game)
        return error
    return None


def _delete_result(game: Game) -> None:
    if Result.objects.filter(game=game).delete()[0]:
        queue_game_for_ranking(game)
