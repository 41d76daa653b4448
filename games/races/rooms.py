"""What people do in a room. Each can be repeated, as by a double click, with no further effect."""

from django.db import transaction
from django.utils import timezone

from games.daily.days import today, todays_daily, was_a_daily
from games.daily.models import Attempt
from games.infra.pubsub import Topic, hub
from games.play.ranked_deals import draw_deal
from games.players.models import Player
from games.races import presence
from games.races.models import DEFAULT_LIMIT_S, MAX_RACERS, MIN_RACERS, Race, Racer
from games.races.state import Phase, RaceState, lock_race, read_race
from games.refusal import Refusal


def make_room(
    maker: Player, *, daily: bool = False, limit_s: int = DEFAULT_LIMIT_S, autoplay: bool = True
) -> Race:
    deal = None if daily else draw_deal(was_a_daily)
    if daily:
        todays_daily()
    with transaction.atomic():
        race = Race.objects.create(maker=maker, deal=deal, limit_s=limit_s)
        race.racers.create(player=maker, ready=not daily, autoplay=autoplay, seen_at=timezone.now())
    return race


@transaction.atomic
def join(race_id: str, player: Player, *, ready: bool = True, autoplay: bool = True) -> None:
    """Possible until the countdown ends. In a daily race, `ready` offers the player's attempt."""
    race_state = presence.update_lobby(lock_race(race_id))
    race, seat = race_state.race, race_state.racer_for(player)
    if race_state.phase not in (Phase.LOBBY, Phase.COUNTDOWN):
        if seat is None:
            raise Refusal("race_started", "This race has started without you — you can watch it")
        return
    if seat is None and len(race_state.racers) >= MAX_RACERS:
        raise Refusal("race_full", f"This room has its {MAX_RACERS} racers — you can watch them")
    if race.daily and (ready or seat is None) and _attempts_made([player]):
        raise Refusal("attempt_spent", "You have had today's attempt — you can watch this race")
    wishes = {"ready": ready or not race.daily, "autoplay": autoplay}
    present = {"seen_at": race_state.now, "disconnected": False}
    race.racers.update_or_create(player=player, defaults=wishes | present)
    if race.public and race.starts_at is None and race.racers.count() >= MIN_RACERS:
        _begin_countdown(race)
    if not race.public and race.maker_id is None:
        race.maker = player
    _save(race)


def join_if_possible(race_id: str, player: Player, *, ready: bool = True, autoplay: bool) -> bool:
    """For someone who can still watch a room that is full or has started."""
    try:
        join(race_id, player, ready=ready, autoplay=autoplay)
    except Refusal as refusal:
        if refusal.code not in ("race_full", "race_started"):
            raise
        return False
    return True


@transaction.atomic
def leave(race_id: str, player: Player) -> None:
    """Once the countdown runs, only a daily race can be left: no attempt is spent unwillingly."""
    race_state = lock_race(race_id)
    race, seat = race_state.race, race_state.racer_for(player)
    if seat is None:
        return
    if race_state.phase is not Phase.LOBBY and not (
        race.daily and race_state.phase is Phase.COUNTDOWN
    ):
        raise Refusal("race_started", "The race is under way — resign your game instead")
    _remove(seat, race_state)


def leave_all_rooms(player: Player) -> None:
    """For a player who is gone from their browser. A race that has started keeps its racers."""
    for race_id in Racer.objects.filter(player=player, game=None).values_list("race_id", flat=True):
        with transaction.atomic():
            race_state = lock_race(race_id)
            if (seat := race_state.racer_for(player)) and seat.game is None:
                _remove(seat, race_state)


def _remove(seat: Racer, race_state: RaceState) -> None:
    race = race_state.race
    if race.maker_id == seat.player_id:
        others = [racer for racer in race_state.racers if racer != seat]
        others.sort(key=lambda racer: not presence.is_present(racer, race_state.now))
        race.maker = others[0].player if others else None
    seat.delete()
    _save(race)


@transaction.atomic
def start(race_id: str, player: Player, *, ready: bool = True) -> None:
    """Begin the countdown. In a daily race, `ready` offers the maker's attempt, if unspent."""
    race_state = lock_race(race_id)
    race = race_state.race
    if race.maker_id != player.id:
        why = "A public room starts by itself" if race.public else "Only the room's maker starts it"
        raise Refusal("not_maker", why)
    if race_state.phase is not Phase.LOBBY:
        return
    takes_part = not race.daily or (ready and not _attempts_made([player]))
    own_seat = race.racers.filter(player=player)
    own_seat.update(ready=takes_part, seen_at=race_state.now, disconnected=False)
    race_state = presence.update_lobby(lock_race(race_id))
    willing = [
        r.player for r in race_state.racers if r.ready and presence.is_present(r, race_state.now)
    ]
    spent = _attempts_made(willing) if race.daily else 0
    if len(willing) - spent < MIN_RACERS:
        if race.daily:
            raise Refusal("too_few", "A daily race needs 2 players who are here and ready")
        raise Refusal("too_few", "A race needs 2 players who are here — share the room's link")
    _begin_countdown(race)
    _save(race)


def rematch(race_id: str, player: Player) -> str:
    """The next room: private, on a new deal, with all who are done and still here."""
    race_state = read_race(race_id)
    if race_state.racer_for(player) is None and race_state.race.maker_id != player.id:
        raise Refusal("not_in_race", "Only someone who was in this race can call a rematch")
    if race_state.phase is not Phase.FINISHED:
        raise Refusal("not_ended", "A rematch can be called once the race has finished")
    next_id = race_state.race.rematch_id or _open_rematch(race_id, player, draw_deal(was_a_daily))
    seat = race_state.racer_for(player)
    join_if_possible(next_id, player, autoplay=seat is None or seat.autoplay)
    return next_id


@transaction.atomic
def _open_rematch(race_id: str, caller: Player, deal: int) -> str:
    race_state = lock_race(race_id)
    race = race_state.race
    if race.rematch is None:
        race.rematch = Race.objects.create(maker=caller, deal=deal, limit_s=race.limit_s)
        Racer.objects.bulk_create(
            Racer(
                race=race.rematch,
                player=racer.player,
                ready=True,
                autoplay=racer.autoplay,
                seen_at=race_state.now,
                # Their pages are on the way. Anyone whose page does not arrive is soon away.
                disconnected=True,
            )
            for racer in race_state.racers
            if racer.player == caller or _is_free(racer, race_state)
        )
        _save(race)
    return race.rematch.id


def _is_free(racer: Racer, race_state: RaceState) -> bool:
    """A daily game can go on after its race."""
    return presence.is_connected(racer, race_state.now) and not (
        race_state.race.daily and racer.playing
    )


def _begin_countdown(race: Race) -> None:
    race.heartbeat_at = timezone.now()
    race.starts_at = race.heartbeat_at + race.countdown


def _attempts_made(players: list[Player]) -> int:
    return Attempt.objects.filter(daily_id=today(), player__in=players).count()


def _save(race: Race) -> None:
    race.save()
    transaction.on_commit(lambda: hub.publish(Topic.RACE, race.id))
