"""Dealing the games of a race whose countdown has ended. The first to read the race does it."""

from collections.abc import Collection
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from games.daily.days import daily_of, day_at
from games.daily.models import Attempt, Daily
from games.infra.db_threads import log_and_continue
from games.infra.pubsub import Topic, hub
from games.modes import DAILY, RACE
from games.play.lifecycle import start_games
from games.races import outages, presence
from games.races.models import MIN_RACERS, CalledOff, Race, Racer
from games.races.state import Phase, RaceState, find_race, lock_race, read_race
from games.store.models import Game

# If the cards are dealt more than this long after the planned start, the start moves to the moment
# of dealing, so that the delay is on nobody's clock.
_MAX_DEALING_DELAY = timedelta(milliseconds=20)


def current_race_state(race_id: str, viewer_ids: Collection[str | None] = ()) -> RaceState:
    """Read a race, first applying any outage, lobby change or start that is due.

    Racers among `viewer_ids` are marked as present. Raises `Refusal`.
    """
    race_state = read_race(race_id)
    # First, so that a racer whose own request causes the deal is dealt in.
    if presence.note_viewers(race_state, viewer_ids):
        race_state = read_race(race_id)
    if outages.needs_update(race_state):
        race_state = outages.update_race(race_id)
    if presence.needs_lobby_update(race_state):
        with transaction.atomic():
            return presence.update_lobby(lock_race(race_id))
    if not _is_due(race_state):
        return race_state
    daily = daily_of(day_at(race_state.now)) if race_state.race.daily else None
    try:
        _deal(race_id, daily)
    except IntegrityError:
        # A racer has just started the daily outside the race. The second try leaves them out.
        _deal(race_id, daily)
    return read_race(race_id)


def current_race(race_id: str) -> Race:
    """The race alone. Its racers are read only if it may be due to start. Raises `Refusal`."""
    race = find_race(race_id)
    return current_race_state(race_id).race if race.starts_at and not race.dealt else race


def start_due_races() -> None:
    for race in Race.objects.filter(dealt=False, starts_at__lte=timezone.now()):
        with log_and_continue(f"start race {race.id}"):
            current_race_state(race.id)


def _is_due(race_state: RaceState) -> bool:
    return not race_state.race.dealt and race_state.phase not in (Phase.LOBBY, Phase.COUNTDOWN)


@transaction.atomic
def _deal(race_id: str, daily: Daily | None) -> None:
    race_state = lock_race(race_id)
    if not _is_due(race_state):
        return
    race = race_state.race
    assert race.starts_at is not None
    hub.publish_on_commit(Topic.RACE, race.id)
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
    # The racers' clocks run from here, so do as much as possible before.
    race.heartbeat_at = now = timezone.now()
    if now - race.starts_at > _MAX_DEALING_DELAY:
        race.starts_at = now
    games = [(_game(race, racer, daily), racer.autoplay) for racer in starters]
    start_games(games)
    if daily:
        Attempt.objects.bulk_create(
            Attempt(daily=daily, player=game.player, game=game) for game, _ in games
        )
    # One short statement, where `bulk_update` would build a case for each racer.
    own_game = Game.objects.filter(player=OuterRef("player"), id__in=[game.id for game, _ in games])
    race.racers.update(game=Subquery(own_game.values("id")))
    race.dealt = True
    race.save()


def _starters(race_state: RaceState, daily: Daily | None) -> list[Racer]:
    if daily is None:
        return [racer for racer in race_state.racers if not presence.is_away(racer, race_state)]
    # Use up an attempt only for someone who is certainly there.
    ready = [
        racer
        for racer in race_state.racers
        if racer.ready and presence.is_connected(racer, race_state.now)
    ]
    attempts = daily.attempts.filter(player__in=[racer.player for racer in ready])
    played = set(attempts.values_list("player_id", flat=True))
    return [racer for racer in ready if racer.player_id not in played]


def _cancel_start(race: Race) -> None:
    """Return the race to its lobby, or call it off if another public lobby exists by now."""
    this_race = Race.objects.filter(pk=race.pk)
    try:
        with transaction.atomic():
            this_race.update(starts_at=None, heartbeat_at=None)
    except IntegrityError:
        race.racers.all().delete()
        this_race.update(dealt=True, called_off=CalledOff.TOO_FEW, heartbeat_at=None)


def _game(race: Race, racer: Racer, daily: Daily | None) -> Game:
    assert race.starts_at is not None
    game = Game(player=racer.player, started_at=race.starts_at)
    if daily:
        game.kind, game.deal, game.fixed_deadline = DAILY.key, daily.deal, daily.deadline
    elif race.deal:
        game.kind, game.deal, game.fixed_deadline = RACE.key, race.deal, race.closes_at
    return game
