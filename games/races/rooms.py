"""What players can do in a room. Repeating an action, as by a double click, has no effect."""

from django.db import transaction
from django.utils import timezone

from games.daily.days import today, todays_daily, was_a_daily
from games.daily.models import Attempt
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.play.ranked_deals import draw_deal
from games.players.models import Player
from games.races import presence
from games.races.models import DEFAULT_LIMIT_S, MAX_RACERS, MIN_RACERS, Race, Racer
from games.races.state import Phase, RaceState, lock_race, read_race
from games.refusal import Refusal, gettext_noop, ngettext_lazy


def make_room(
    host: Player,
    *,
    daily: bool = False,
    limit_s: int = DEFAULT_LIMIT_S,
    autoplay: bool = True,
    by_api: bool = False,
) -> Race:
    deal = None if daily else draw_deal(was_a_daily)
    if daily:
        todays_daily()
    with transaction.atomic():
        race = Race.objects.create(maker=host, deal=deal, limit_s=limit_s)
        race.racers.create(
            player=host,
            ready=not daily,
            autoplay=autoplay,
            seen_at=timezone.now(),
            joined_by_api=by_api,
        )
    return race


@transaction.atomic
def join(
    race_id: str, player: Player, *, ready: bool = True, autoplay: bool = True, by_api: bool = False
) -> None:
    """Allowed until the countdown ends. In a daily race, `ready` agrees to use the attempt."""
    race_state = presence.update_lobby(lock_race(race_id))
    race, racer = race_state.race, race_state.racer_for(player)
    if race_state.phase not in (Phase.LOBBY, Phase.COUNTDOWN):
        if racer is None:
            raise Refusal(
                "race_started", gettext_noop("This race has started without you — you can watch it")
            )
        return
    if racer is None and len(race_state.racers) >= MAX_RACERS:
        raise Refusal(
            "race_full",
            ngettext_lazy(
                "This room is full with %(count)d racer — you can watch",
                "This room is full with %(count)d racers — you can watch",
                "count",
            ),
            count=MAX_RACERS,
        )
    if race.daily and (ready or racer is None) and _attempts_made([player]):
        raise Refusal(
            "attempt_spent", gettext_noop("You have used today's attempt — you can watch this race")
        )
    choices = {"ready": ready or not race.daily, "autoplay": autoplay, "joined_by_api": by_api}
    present = {"seen_at": race_state.now, "disconnected": False}
    race.racers.update_or_create(player=player, defaults=choices | present)
    if race.public and race.starts_at is None and race.racers.count() >= MIN_RACERS:
        _begin_countdown(race)
    if not race.public and race.maker_id is None:
        race.maker = player
    _save(race)


def join_if_possible(
    race_id: str, player: Player, *, ready: bool = True, autoplay: bool, by_api: bool = False
) -> bool:
    """Returns false instead of refusing if the room is full or has started."""
    try:
        join(race_id, player, ready=ready, autoplay=autoplay, by_api=by_api)
    except Refusal as refusal:
        if refusal.code not in ("race_full", "race_started"):
            raise
        return False
    return True


@transaction.atomic
def leave(race_id: str, player: Player) -> None:
    """Allowed in the lobby, and during a daily race's countdown so that no attempt is forced."""
    race_state = lock_race(race_id)
    race, racer = race_state.race, race_state.racer_for(player)
    if racer is None:
        return
    if race_state.phase is not Phase.LOBBY and not (
        race.daily and race_state.phase is Phase.COUNTDOWN
    ):
        raise Refusal(
            "race_started", gettext_noop("The race is under way — resign your game instead")
        )
    _remove(racer, race_state)


def leave_all_rooms(player: Player) -> None:
    """For a player who has signed out. A race that has started keeps its racers."""
    for race_id in Racer.objects.filter(player=player, game=None).values_list("race_id", flat=True):
        with transaction.atomic():
            race_state = lock_race(race_id)
            if (racer := race_state.racer_for(player)) and racer.game is None:
                _remove(racer, race_state)


def _remove(racer: Racer, race_state: RaceState) -> None:
    race = race_state.race
    if race.maker_id == racer.player_id:
        others = [other for other in race_state.racers if other != racer]
        others.sort(key=lambda other: not presence.is_present(other, race_state.now))
        race.maker = others[0].player if others else None
    racer.delete()
    _save(race)


@transaction.atomic
def start(race_id: str, player: Player, *, ready: bool = True) -> None:
    """Begin the countdown. In a daily race, `ready` agrees to use the host's attempt."""
    race_state = lock_race(race_id)
    race = race_state.race
    if race.maker_id != player.id:
        if race.public:
            raise Refusal("not_maker", gettext_noop("A public race starts automatically"))
        raise Refusal("not_maker", gettext_noop("Only the room's host can start the race"))
    if race_state.phase is not Phase.LOBBY:
        return
    takes_part = not race.daily or (ready and not _attempts_made([player]))
    own_row = race.racers.filter(player=player)
    own_row.update(ready=takes_part, seen_at=race_state.now, disconnected=False)
    race_state = presence.update_lobby(lock_race(race_id))
    ready_players = [
        r.player for r in race_state.racers if r.ready and not presence.is_away(r, race_state)
    ]
    spent = _attempts_made(ready_players) if race.daily else 0
    if len(ready_players) - spent < MIN_RACERS:
        if race.daily:
            raise Refusal(
                "too_few", gettext_noop("A daily race needs 2 players who are here and ready")
            )
        raise Refusal(
            "too_few", gettext_noop("A race needs 2 players who are here — share the room's link")
        )
    _begin_countdown(race)
    _save(race)


def game_to_play(race: Race, player: Player) -> str | None:
    """The id of the player's game, while both it and the race are running."""
    if not (race.dealt and race.closes_at and timezone.now() < race.closes_at):
        return None
    playing = race.racers.filter(player=player, game__snapshot__status=Status.PLAYING)
    return playing.values_list("game_id", flat=True).first()


def rematch(race_id: str, player: Player, *, by_api: bool = False) -> str:
    """Join the next room, which is private, has a new deal, and keeps the available racers."""
    race_state = read_race(race_id)
    if race_state.racer_for(player) is None and race_state.race.maker_id != player.id:
        raise Refusal(
            "not_in_race", gettext_noop("Only someone who was in this race can call a rematch")
        )
    if race_state.phase is not Phase.FINISHED:
        raise Refusal(
            "not_ended", gettext_noop("A rematch can be called once the race has finished")
        )
    next_id = race_state.race.rematch_id or _open_rematch(race_id, player, draw_deal(was_a_daily))
    racer = race_state.racer_for(player)
    join_if_possible(next_id, player, autoplay=racer is None or racer.autoplay, by_api=by_api)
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
                joined_by_api=racer.joined_by_api,
                # A browser is about to open the new room, and is soon shown as away if it doesn't.
                disconnected=not racer.joined_by_api,
            )
            for racer in race_state.racers
            if racer.player == caller or _is_available(racer, race_state)
        )
        _save(race)
    return race.rematch.id


def _is_available(racer: Racer, race_state: RaceState) -> bool:
    """Connected, and not still playing a daily game, which can continue after its race."""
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
    hub.publish_on_commit(Topic.RACE, race.id)
