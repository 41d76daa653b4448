"""Recording the result of a finished race from its logs."""

import logging
from contextlib import suppress

from django.db import IntegrityError, transaction

from games import log
from games.infra.db_threads import log_and_continue
from games.infra.pubsub import Topic, hub
from games.log.history import progress_over_time
from games.play.lifecycle import EXPIRY_GRACE
from games.races.models import Race
from games.races.starting import current_race_state
from games.races.state import RaceState
from games.store.models import Game
from games.store.reading import replay
from leaderboards.results.models import Finish, RaceResult

logger = logging.getLogger(__name__)


def record_race_results() -> None:
    """Safe to run in several processes at once."""
    for race in Race.objects.filter(dealt=True, result=None):
        with log_and_continue(f"record the result of race {race.id}"):
            finishes_of(current_race_state(race.id))


def finishes_of(race_state: RaceState) -> list[Finish]:
    """Empty until the race has ended. They are stored as soon as no late move can change them."""
    race, ended_at = race_state.race, race_state.ended_at
    if ended_at is None:
        return []
    if RaceResult.objects.filter(race=race).exists():
        return list(Finish.objects.filter(result_id=race.id))
    finishes = [finish for game in race_state.games if (finish := finish_of(race, game))]
    if race_state.all_done or race_state.now >= ended_at + EXPIRY_GRACE:
        # Another process may have stored the same rows first.
        with suppress(IntegrityError), transaction.atomic():
            RaceResult.objects.create(race=race, ended_at=ended_at, awaits_rating=race.public)
            Finish.objects.bulk_create(finishes)
            hub.publish_on_commit(Topic.RACE, race.id)
    return finishes


def finish_of(race: Race, game: Game) -> Finish | None:
    limit_ms = race.limit_s * 1000
    try:
        events = [event for event in replay(game).events if event["at_ms"] < limit_ms]
    except log.BadEvent as error:
        logger.error("Game %s has no place in its race, as it does not verify: %s", game.id, error)
        return None
    state, points = log.project(game.id, events), progress_over_time(game.id, events)
    return Finish(
        result_id=race.id,
        game=game,
        won=state.status is log.Status.WON,
        played=any(event["type"] == "moved" for event in events),
        time_ms=state.at_ms if state.ended else limit_ms,
        moves=state.moves,
        score=state.score,
        progress=points if state.ended else [*points, (limit_ms, state.cards_home)],
    )
