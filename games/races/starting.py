"""Dealing the games of a race whose countdown has ended. The first to read the race does it."""

from collections.abc import Collection
from contextlib import suppress
from copy import copy
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from games.competitions.changes import ANNOUNCE_RESULT
from games.daily.days import daily_of, day_at
from games.daily.models import Attempt, Daily
from games.infra.db_threads import log_and_continue
from games.infra.pubsub import Topic, hub
from games.jobs.queue import enqueue
from games.modes import DAILY, RACE
from games.outages.heartbeat import outage_is_unrecorded
from games.play.lifecycle import start_games
from games.races import presence
from games.races.models import MIN_RACERS, CalledOff, Race, Racer
from games.races.state import Phase, RaceState, lock_race, read_race
from games.store.models import Game

RECORD_RACE = "record_race"
"""The job that stores a race's result. It is due at the close, and after each racer's result."""

# If the cards are dealt more than this long after the planned start, the start moves to the moment
# of dealing, so that the delay is on nobody's clock.
_MAX_DEALING_DELAY = timedelta(milliseconds=20)


def current_race_state(race_id: str, viewer_ids: Collection[str | None] = ()) -> RaceState:
    """Read a race, first applying any lobby change or start that is due.

    Racers among `viewer_ids` are marked as present. Raises `Refusal`.
    """
    race_state = read_race(race_id)
    # First, so that a racer whose own request causes the deal is dealt in.
    if presence.note_viewers(race_state, viewer_ids):
        race_state = read_race(race_id)
    if _countdown_is_due(race_state):
        race_state = _begin_scheduled_countdown(race_id)
    if presence.needs_lobby_update(race_state):
        with transaction.atomic():
            return presence.update_lobby(lock_race(race_id))
    # Once an outage is recorded, the start moves so that the racers can come back.
    if not _is_due(race_state) or outage_is_unrecorded():
        return race_state
    daily = daily_of(day_at(race_state.now)) if race_state.race.daily else None
    try:
        _deal(race_id, daily)
    except IntegrityError:
        # A racer has just started the daily outside the race. The second try leaves them out.
        _deal(race_id, daily)
    return read_race(race_id)


def state_of(race: Race, viewer_ids: Collection[str | None] = ()) -> RaceState:
    """`current_race_state` for a view, which has loaded the race for its viewer."""
    return current_race_state(race.id, viewer_ids)


def brought_up_to_date(race: Race) -> Race:
    """For a caller who needs no racers. They are read only if the race may be due to start."""
    counting_down = race.starts_at and not race.dealt
    return current_race_state(race.id).race if counting_down or race.countdown_due_at else race


def start_due_races() -> None:
    now, countdown = timezone.now(), timedelta(seconds=settings.FREECELL_RACE_COUNTDOWN)
    scheduled = Race.objects.filter(starts_at=None, scheduled_at__lte=now + countdown)
    for race in [*scheduled, *Race.objects.filter(dealt=False, starts_at__lte=now)]:
        with log_and_continue(f"start race {race.id}"):
            current_race_state(race.id)


def _countdown_is_due(race_state: RaceState) -> bool:
    due_at = race_state.race.countdown_due_at
    return due_at is not None and due_at <= race_state.now


@transaction.atomic
def _begin_scheduled_countdown(race_id: str) -> RaceState:
    race_state = presence.update_lobby(lock_race(race_id))
    if _countdown_is_due(race_state):
        race = race_state.race
        race.starts_at = race.scheduled_at
        race.save()
        hub.publish_on_commit(Topic.COMPETITION, race.id)
    return race_state


def _is_due(race_state: RaceState) -> bool:
    return not race_state.race.dealt and race_state.phase not in (Phase.LOBBY, Phase.COUNTDOWN)


@transaction.atomic
def _deal(race_id: str, daily: Daily | None) -> None:
    race_state = lock_race(race_id)
    if not _is_due(race_state):
        return
    race = race_state.race
    assert race.starts_at is not None
    hub.publish_on_commit(Topic.COMPETITION, race.id)
    if len(starters := _starters(race_state, daily)) < MIN_RACERS:
        if race.public:
            # Only a join starts a public countdown, so whoever comes back has to join again.
            race.racers.exclude(pk__in=[racer.pk for racer in starters]).delete()
        _cancel_start(race)
        return
    race.racers.exclude(pk__in=[racer.pk for racer in starters]).delete()
    if race.public:
        accounts = [one.pk for one in starters if one.player.is_account and not one.player.is_bot]
        race.racers.filter(pk__in=accounts).update(rated=True)
    if race.listed and race.club_id:
        enqueue(ANNOUNCE_RESULT, race.id, due_at=race.closes_at)
    # The racers' clocks run from here, so do as much as possible before.
    now = timezone.now()
    if now - race.starts_at > _MAX_DEALING_DELAY:
        race.starts_at = now
    race.dealt = True
    race.save()
    enqueue(RECORD_RACE, race.id, due_at=race.closes_at)
    games = [(_game(race, racer, daily), racer.autoplay) for racer in starters]
    start_games(games)
    if daily:
        Attempt.objects.bulk_create(
            Attempt(daily=daily, player=game.player, game=game) for game, _ in games
        )
    # One short statement, where `bulk_update` would build a case for each racer.
    own_game = Game.objects.filter(player=OuterRef("player"), id__in=[game.id for game, _ in games])
    race.racers.update(game=Subquery(own_game.values("id")))


def _starters(race_state: RaceState, daily: Daily | None) -> list[Racer]:
    racers = race_state.admitted_racers()
    if daily is None:
        return [racer for racer in racers if not presence.is_away(racer, race_state)]
    # Use up an attempt only for someone who is certainly there.
    ready = [
        racer for racer in racers if racer.ready and presence.is_connected(racer, race_state.now)
    ]
    attempts = daily.attempts.filter(player__in=[racer.player for racer in ready])
    played = set(attempts.values_list("player_id", flat=True))
    return [racer for racer in ready if racer.player_id not in played]


def _cancel_start(race: Race) -> None:
    """Return the race to its lobby, where its host can start it.

    The site's own race has no host, and is called off. So is a public race, if another public lobby
    exists by now.
    """
    if not race.by_site:
        lobby = copy(race)
        lobby.starts_at = lobby.scheduled_at = None
        with suppress(IntegrityError), transaction.atomic():
            lobby.save()
            return
    race.racers.all().delete()
    race.dealt, race.called_off = True, CalledOff.TOO_FEW
    race.save()


def _game(race: Race, racer: Racer, daily: Daily | None) -> Game:
    assert race.starts_at is not None
    game = Game(player=racer.player, competition=race, started_at=race.starts_at)
    if daily:
        game.kind, game.deal, game.fixed_deadline = DAILY.key, daily.deal, daily.deadline
    elif race.deal:
        game.kind, game.deal, game.fixed_deadline = RACE.key, race.deal, race.closes_at
        game.variant, game.difficulty = race.variant, race.difficulty
    return game
