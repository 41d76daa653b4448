"""Dealing the games of a race whose countdown has ended. Whoever looks first does it."""

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.daily.days import daily_of, day_at
from games.daily.models import Attempt, Daily
from games.live.hub import Topic, hub
from games.play.lifecycle import start_games
from games.races import presence
from games.races.lineups import Lineup, Phase, lock_lineup, read_lineup
from games.races.models import MIN_RACERS, Race, Racer
from games.store.models import Game, Kind
from games.store.threads import one_of_many


def current_lineup(race_id: str) -> Lineup:
    """The race with all done that is due. Raises `Refusal`."""
    lineup = read_lineup(race_id)
    if presence.needs_tidying(lineup):
        with transaction.atomic():
            return presence.tidy(lock_lineup(race_id))
    if not (starts_at := lineup.race.starts_at) or starts_at > lineup.now or lineup.race.dealt:
        return lineup
    daily = daily_of(day_at(starts_at)) if lineup.race.daily else None
    try:
        _deal(race_id, daily)
    except IntegrityError:
        # A racer has just begun the daily alone, and is now left out.
        _deal(race_id, daily)
    return read_lineup(race_id)


def start_due_races() -> None:
    for race in Race.objects.filter(dealt=False, starts_at__lte=timezone.now()):
        with one_of_many(f"start race {race.id}"):
            current_lineup(race.id)


@transaction.atomic
def _deal(race_id: str, daily: Daily | None) -> None:
    lineup = lock_lineup(race_id)
    race = lineup.race
    if race.dealt or lineup.phase in (Phase.LOBBY, Phase.COUNTDOWN):
        return
    transaction.on_commit(lambda: hub.announce(Topic.RACE, race.id))
    starters = _starters(lineup, daily)
    if lineup.phase is Phase.FINISHED:
        # No server ran from the start to the limit. Nobody could play, so nobody loses by it.
        starters = []
    elif len(starters) < MIN_RACERS:
        # Others have backed out of a daily race. Back to the lobby, with no attempt spent.
        race.starts_at = None
        race.save()
        return
    for racer in starters:
        racer.game = _game(race, racer, daily)
        racer.rated = race.public and racer.player.is_account
    start_games([(racer.game, racer.autoplay) for racer in starters if racer.game])
    if daily:
        Attempt.objects.bulk_create(
            Attempt(daily=daily, player=racer.player, game=racer.game) for racer in starters
        )
    Racer.objects.bulk_update(starters, ["game", "rated"])
    race.racers.filter(game=None).delete()
    race.dealt = True
    race.save()


def _starters(lineup: Lineup, daily: Daily | None) -> list[Racer]:
    if daily is None:
        return lineup.racers
    attempts = daily.attempts.filter(player__in=[racer.player for racer in lineup.racers])
    played = set(attempts.values_list("player_id", flat=True))
    return [racer for racer in lineup.racers if racer.ready and racer.player_id not in played]


def _game(race: Race, racer: Racer, daily: Daily | None) -> Game:
    assert race.starts_at is not None
    game = Game(player=racer.player, started_at=race.starts_at)
    if daily:
        game.kind, game.deal, game.fixed_deadline = Kind.DAILY, daily.deal, daily.deadline
    elif race.deal:
        game.kind, game.deal, game.fixed_deadline = Kind.RACE, race.deal, race.closes_at
    return game
