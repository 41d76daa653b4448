"""Recording the result of a finished race from its verified logs."""

import json
import logging
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from threading import Lock

from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.db.models import Exists, Q
from django.utils import timezone

from games import log
from games.competitions.changes import PLACE
from games.infra.background import short_transaction
from games.infra.pubsub import Topic, hub
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.log.events import received_ms
from games.log.fields import is_id
from games.log.history import ProgressPoint, project_with_progress
from games.outages.heartbeat import confirmed_now, outage_is_unrecorded
from games.play.lifecycle import EXPIRY_GRACE
from games.races.models import MAX_RACERS, Race, Racer
from games.races.starting import current_race_state
from games.races.state import RaceState
from games.store.models import Game
from games.store.reading import History
from games.store.summaries import replay_and_summarize, summary_of
from leaderboards.results.changes import queue_races_for_rating
from leaderboards.results.models import Finish, RaceResult, Result
from leaderboards.results.outage_timing import is_decided_in_outage

logger = logging.getLogger(__name__)

_REPLAYS_KEPT_S = 30
# A race's feed, requests and the background task all notice its end at about the same time.
_replaying = Lock()


def record_race(work: Work) -> datetime | None:
    """While racers play on, it does nothing: the last one's result or the close queues it again."""
    unrecorded = Race.objects.filter(pk=work.key, result=None)
    playing = Racer.objects.filter(race=work.key, game__snapshot__status=log.Status.PLAYING)
    if not unrecorded.filter(~Exists(playing) | Q(closes_at__lte=timezone.now())).exists():
        return None
    finishes_of(current_race_state(work.key))
    # A late move may still be on its way.
    return timezone.now() + EXPIRY_GRACE if unrecorded.exists() else None


def finishes_of(race_state: RaceState) -> list[Finish]:
    """Empty until the race has ended. They are stored as soon as no late move can change them."""
    race, ended_at = race_state.race, race_state.ended_at
    if ended_at is None:
        return []
    if RaceResult.objects.filter(race=race).exists():
        return list(Finish.objects.filter(result_id=race.id).defer("progress"))
    finishes = _derive_finishes(race, race_state.games)
    is_settled = confirmed_now() >= ended_at + EXPIRY_GRACE
    if is_settled or (race_state.all_done and not outage_is_unrecorded()):
        race.decided_in_outage = race.public and is_decided_in_outage(finishes)
        # Another process may have stored the same rows first.
        with suppress(IntegrityError), transaction.atomic():
            RaceResult.objects.create(race=race, ended_at=ended_at)
            Finish.objects.bulk_create(finishes)
            if race.decided_in_outage:
                Race.objects.filter(pk=race.pk).update(decided_in_outage=True)
            enqueue(PLACE, race.id)
            if race.public:
                queue_races_for_rating(ended_at)
            hub.publish_on_commit(Topic.COMPETITION, race.id)
    return finishes


def repair_race(race_id: str) -> None:
    """Derive a race's result again, and write it only if it differs. Its ratings stay meanwhile."""
    stored, race_state = RaceResult.objects.filter(pk=race_id).first(), current_race_state(race_id)
    if stored is None or (ended_at := race_state.ended_at) is None:
        if stored:
            queue_races_for_rating(stored.ended_at)
            stored.delete()
        finishes_of(race_state)
        return
    race, finishes = race_state.race, _derive_finishes(race_state.race, race_state.games)
    in_outage = race.public and is_decided_in_outage(finishes)
    derived = ended_at, in_outage, contents_of(finishes)
    if derived != (stored.ended_at, race.decided_in_outage, contents_of(stored.finishes.all())):
        with short_transaction():
            RaceResult.objects.filter(pk=race_id).update(ended_at=ended_at)
            Race.objects.filter(pk=race_id).update(decided_in_outage=in_outage)
            stored.finishes.all().delete()
            Finish.objects.bulk_create(finishes)
            hub.publish_on_commit(Topic.COMPETITION, race_id)


def finishes_with_players(race: Race, game_ids: Collection[str] | None) -> list[Finish]:
    """All of them, or those of some games. Raises `not_ended`."""
    stored = Finish.objects.filter(result_id=race.id).select_related("game__player")
    if not stored.exists():
        race_state = current_race_state(race.id)
        race_state.require_finished()
        finishes = finishes_of(race_state)
        if not stored.exists():
            # A late move can still change them, so they are not stored yet.
            games = {game.id: game for game in race_state.games}
            for finish in finishes:
                finish.game = games[finish.game_id]
            return [one for one in finishes if game_ids is None or one.game_id in game_ids]
    if game_ids is not None:
        stored = stored.filter(game__in=list(filter(is_id, game_ids))[:MAX_RACERS])
    return list(stored)


def finish_of(race: Race, game: Game) -> Finish | None:
    """Replays the game's log."""
    try:
        verified = replay_and_summarize(game)
    except log.BadEvent as error:
        logger.error("Game %s has no place in its race, as it does not verify: %s", game.id, error)
        return None
    return finish_from(race, verified.history, verified.summary.progress)


def finish_from(race: Race, history: History, points: list[ProgressPoint]) -> Finish:
    (events, state), limit_ms = history, race.limit_s * 1000
    # The race is over at its limit, also for a move that an outage held up until then.
    if received_ms(state.event) >= limit_ms:
        events = list(takewhile(lambda event: received_ms(event) < limit_ms, events))
        state, points = project_with_progress(state.game_id, events)
    return Finish(
        result_id=race.id,
        game_id=state.game_id,
        won=state.status is log.Status.WON,
        played=any(event["type"] == "moved" for event in events),
        time_ms=state.at_ms if state.ended else limit_ms,
        moves=state.moves,
        score=state.score,
        progress=points if state.ended else [*points, (limit_ms, state.cards_home)],
    )


def contents_of(finishes: Iterable[Finish]) -> set[str]:
    names = [field.attname for field in Finish._meta.concrete_fields]
    return {json.dumps([getattr(finish, name) for name in names]) for finish in finishes}


def _derive_finishes(race: Race, games: list[Game]) -> list[Finish]:
    """A game's result already comes from its verified log, so only the other games are replayed."""
    results = Result.objects.filter(game__racer__race=race)
    if race.daily:
        # Such a game can go on past the limit. After an outage, only its log tells if it did.
        in_time = results.filter(time_ms__lt=race.limit_s * 1000)
        results = results.none() if race.outage_ms else in_time
    finishes = {}
    for result in results:
        with suppress(log.BadEvent):
            finishes[result.game_id] = _from_result(race, result)
    replayed = _replay_once(race, [game for game in games if game.id not in finishes])
    return [*finishes.values(), *replayed]


def _from_result(race: Race, result: Result) -> Finish:
    summary = summary_of(result.game_id, result.hash)
    return Finish(
        result_id=race.id,
        game_id=result.game_id,
        won=result.won,
        played=result.moves + summary.undone > 0,
        time_ms=result.time_ms,
        moves=result.moves,
        score=result.score,
        progress=summary.progress,
    )


def _replay_once(race: Race, games: list[Game]) -> list[Finish]:
    """Until the finishes are stored, every read of the race asks for them."""
    key = f"race-finishes:{race.id}"
    with _replaying:
        known: dict[tuple[str, int], Finish | None] = cache.get(key, {})
        if new := [game for game in games if (game.id, game.snapshot.seq) not in known]:
            known |= {(game.id, game.snapshot.seq): finish_of(race, game) for game in new}
            cache.set(key, known, _REPLAYS_KEPT_S)
    return [finish for game in games if (finish := known[game.id, game.snapshot.seq])]
