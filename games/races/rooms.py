"""What players can do in a room. Repeating an action, as by a double click, has no effect."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.clubs.membership import require_member, require_organiser
from games.clubs.models import Club
from games.competitions.activities import OPEN_TO_JOIN, tell, tell_removed
from games.competitions.entry import require_admitted, stop_games
from games.competitions.models import StopCause
from games.daily.days import day_at, todays_daily, was_a_daily
from games.daily.models import Attempt
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.play.ranked_deals import draw_deal
from games.players.models import Player
from games.races import presence
from games.races.models import MAX_RACERS, MIN_RACERS, Race, Racer
from games.races.options import RoomOptions
from games.races.state import Phase, RaceState, lock_race, read_race
from games.refusal import Refusal, gettext_noop, ngettext_lazy, refusal_from

MAX_SCHEDULED_PER_HOST = 20
_PLAIN_ROOM = RoomOptions()


def make_room(
    host: Player,
    options: RoomOptions = _PLAIN_ROOM,
    *,
    autoplay: bool = True,
    by_api: bool = False,
) -> Race:
    """It may wait for the solver, so call it outside a transaction."""
    options.check()
    if options.club:
        require_member(options.club, host)
    if options.starts_at:
        _require_fewer_scheduled(host)
    if options.daily:
        todays_daily()
    race = options.new_race(host, None if options.daily else _draw(options, host))
    if race.countdown_due_at and race.countdown_due_at <= timezone.now():
        race.starts_at = race.scheduled_at
    with transaction.atomic():
        race.save(force_insert=True)
        if race.host_plays:
            race.racers.create(
                player=host,
                ready=not race.daily,
                autoplay=autoplay,
                seen_at=timezone.now(),
                joined_by_api=by_api,
            )
        if race.listed and race.club_id:
            tell(race, OPEN_TO_JOIN, race.scheduled_at)
    return race


def _draw(options: RoomOptions, player: Player) -> int:
    variant, difficulty = options.variant, options.difficulty
    return draw_deal(was_a_daily, variant, difficulty, player_id=player.id, for_event=True)


def _require_fewer_scheduled(host: Player) -> None:
    scheduled = Race.objects.filter(organiser=host, starts_at=None, scheduled_at__isnull=False)
    if scheduled.count() >= MAX_SCHEDULED_PER_HOST:
        raise Refusal(
            "too_many",
            gettext_noop("You can have at most %(max)d races scheduled — leave one first"),
            max=MAX_SCHEDULED_PER_HOST,
        )


@transaction.atomic
def join(
    race_id: str, player: Player, *, ready: bool = True, autoplay: bool = True, by_api: bool = False
) -> None:
    """Allowed until the countdown ends. In a daily race, `ready` agrees to use the attempt.

    A host who joins plays after all.
    """
    race_state = presence.update_lobby(lock_race(race_id))
    race, racer = race_state.race, race_state.racer_for(player)
    if race_state.phase not in (Phase.LOBBY, Phase.COUNTDOWN):
        if racer is None:
            raise Refusal(
                "race_started", gettext_noop("This race has started without you — you can watch it")
            )
        return
    require_admitted(race, player)
    if race.is_only_hosted_by(player):
        if player.id not in race.named:
            _require_independent(race)
        race.host_plays = True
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
    if race.daily and (ready or racer is None) and attempts_made(race, [player]):
        raise Refusal(
            "attempt_spent", gettext_noop("You have used today's attempt — you can watch this race")
        )
    choices = {"ready": ready or not race.daily, "autoplay": autoplay, "joined_by_api": by_api}
    present = {"seen_at": race_state.now, "disconnected": False}
    race.racers.update_or_create(player=player, defaults=choices | present)
    if race.public and race.starts_at is None and race.racers.count() >= MIN_RACERS:
        _begin_countdown(race)
    if not (race.public or race.by_site or race.part_of_id) and race.organiser_id is None:
        race.organiser, race.host_plays = player, True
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
def set_host_plays(
    race_id: str, host: Player, *, plays: bool, autoplay: bool = True, by_api: bool = False
) -> None:
    """The host takes a seat or gives it up, and stays the host. Allowed in the lobby."""
    race_state = lock_race(race_id)
    race = race_state.race
    if race.organiser_id != host.id:
        raise Refusal("not_maker", gettext_noop("Only the room's host can choose this"))
    if race.host_plays == plays:
        return
    if race_state.phase is not Phase.LOBBY:
        raise Refusal(
            "race_started", gettext_noop("The host can choose whether to play only in the lobby")
        )
    if plays:
        join(race_id, host, ready=False, autoplay=autoplay, by_api=by_api)
        return
    _require_independent(race)
    race.racers.filter(player=host).delete()
    race.host_plays, race.host_seen_at = False, race_state.now
    _save(race)


def _require_independent(race: Race) -> None:
    if race.part_of_id:
        raise Refusal(
            "not_allowed", gettext_noop("This race is part of an event, which decides who plays")
        )


@transaction.atomic
def leave(race_id: str, player: Player) -> None:
    """Allowed in the lobby, and during a daily race's countdown so that no attempt is forced."""
    race_state = lock_race(race_id)
    race, racer = race_state.race, race_state.racer_for(player)
    if racer is None:
        if race.is_only_hosted_by(player):
            _require_independent(race)
            _give_up_hosting(race_state)
        return
    if race_state.phase is not Phase.LOBBY and not (
        race.daily and race_state.phase is Phase.COUNTDOWN
    ):
        raise Refusal(
            "race_started", gettext_noop("The race is under way — resign your game instead")
        )
    _remove(racer, race_state)


@transaction.atomic
def remove_racer(race_id: str, host: Player, player_id: str) -> None:
    """Allowed in the lobby. They cannot join again, or removing them would achieve nothing."""
    race_state = lock_race(race_id)
    if race_state.race.organiser_id != host.id:
        raise Refusal("not_maker", gettext_noop("Only the room's host can remove a racer"))
    if player_id == host.id:
        raise Refusal("not_allowed", gettext_noop("You cannot remove yourself — leave instead"))
    if (racer := race_state.racers_by_player.get(player_id)) is None:
        return
    if race_state.phase is not Phase.LOBBY:
        raise Refusal("race_started", gettext_noop("A racer can be removed only in the lobby"))
    _require_independent(race_state.race)
    race_state.race.removals.create(player=racer.player)
    tell_removed(race_state.race, player_id)
    _remove(racer, race_state)


def leave_all_rooms(player: Player) -> None:
    """For a player who has signed out. A race that has started keeps its racers."""
    for race_id in Racer.objects.filter(player=player, game=None).values_list("race_id", flat=True):
        with transaction.atomic():
            race_state = lock_race(race_id)
            if (racer := race_state.racer_for(player)) and racer.game is None:
                _remove(racer, race_state)
    hosted = Race.objects.filter(organiser=player, host_plays=False, dealt=False, part_of=None)
    for race_id in hosted.values_list("pk", flat=True):
        leave(race_id, player)


def leave_club_races(club: Club, player: Player, **_: object) -> None:
    """Take a former member out of the club's races that have not finished."""
    unfinished = Q(closes_at=None) | Q(closes_at__gt=timezone.now())
    # Each is locked, even without them in it, since they may be joining it right now.
    for race_id in (
        Race.objects.filter(unfinished, club=club).order_by("pk").values_list("pk", flat=True)
    ):
        race_state = lock_race(race_id)
        race, racer = race_state.race, race_state.racer_for(player)
        if race.is_only_hosted_by(player):
            _give_up_hosting(race_state)
        if racer is None or race_state.phase is Phase.FINISHED:
            continue
        if racer.game is None:
            _remove(racer, race_state)
            continue
        race.racers.filter(pk=racer.pk).update(left_club=True)
        # An attempt at the daily is their own, and goes on without the race.
        if not race.daily:
            stop_games(race.games.filter(player=player), StopCause.LEFT_CLUB)
        hub.publish_on_commit(Topic.COMPETITION, race.id)


def _remove(racer: Racer, race_state: RaceState) -> None:
    race = race_state.race
    if race.organiser_id == racer.player_id:
        _give_up_hosting(race_state)
    racer.delete()
    _save(race)


def _give_up_hosting(race_state: RaceState) -> None:
    """A race that has started keeps its host. No racer inherits a room that an event arranged."""
    race = race_state.race
    if race.dealt:
        return
    others = [other for other in race_state.racers if other.player_id != race.organiser_id]
    others.sort(key=lambda other: not presence.is_present(other, race_state.now))
    if race.part_of_id:
        race.host_plays, race.host_seen_at = False, race_state.now
    else:
        race.hand_to(others[0] if others else None)
        if not others:
            # This is how a host calls off a scheduled race that nobody has joined.
            race.scheduled_at = None
    _save(race)


@transaction.atomic
def start(race_id: str, player: Player, *, ready: bool = True) -> None:
    """Begin the countdown. In a daily race, `ready` agrees to use the host's attempt.

    Any of a club's organisers can start a race that one of its events has arranged.
    """
    race_state = lock_race(race_id)
    race = race_state.race
    if race.part_of_id and race.club:
        require_organiser(race.club, player)
    elif race.organiser_id != player.id:
        if race.public or race.by_site:
            raise Refusal("not_maker", gettext_noop("A public race starts automatically"))
        raise Refusal("not_maker", gettext_noop("Only the room's host can start the race"))
    if race_state.phase is not Phase.LOBBY:
        return
    if race.closed or not race.part_of_id:
        require_admitted(race, player)
    # A scheduled race can be started early. It is then on today's deal.
    race.scheduled_at = None
    takes_part = not race.daily or (ready and not attempts_made(race, [player]))
    own_row = race.racers.filter(player=player)
    own_row.update(ready=takes_part, seen_at=race_state.now, disconnected=False)
    race_state = presence.update_lobby(lock_race(race_id))
    ready_players = [
        r.player for r in race_state.racers if r.ready and not presence.is_away(r, race_state)
    ]
    spent = attempts_made(race, ready_players) if race.daily else 0
    if len(ready_players) - spent < MIN_RACERS:
        if race.daily:
            raise Refusal(
                "too_few", gettext_noop("A daily race needs 2 players who are here and ready")
            )
        if race.part_of_id:
            away = Player.objects.filter(pk__in=set(race.named) - {one.id for one in ready_players})
            raise Refusal(
                "too_few",
                gettext_noop("A race needs 2 players who are here — waiting for %(names)s"),
                names=", ".join(sorted(one.display_name for one in away)),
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


def rematch(
    race_id: str,
    player: Player,
    *,
    by_api: bool = False,
) -> str:
    """Join the next room, which is private, has a new deal, and keeps the available racers.

    A host who did not play hosts it in the same way, if they call it or are still here.
    """
    race_state = read_race(race_id)
    if race_state.racer_for(player) is None and race_state.race.organiser_id != player.id:
        raise Refusal(
            "not_in_race", gettext_noop("Only someone who was in this race can call a rematch")
        )
    if race_state.phase is not Phase.FINISHED:
        raise Refusal(
            "not_ended", gettext_noop("A rematch can be called once the race has finished")
        )
    race, racer = race_state.race, race_state.racer_for(player)
    require_admitted(race, player)
    if (next_id := race.rematch_id) is None:
        _require_independent(race)
        watching_host = _host_who_stays(race_state, player)
        (options := RoomOptions.for_rematch(race, host_plays=watching_host is None)).check()
        next_race = options.new_race(watching_host or player, _draw(options, player))
        next_id = _open_rematch(race_id, next_race)
    if not race.is_only_hosted_by(player):
        join_if_possible(next_id, player, autoplay=racer is None or racer.autoplay, by_api=by_api)
    return next_id


def _host_who_stays(race_state: RaceState, caller: Player) -> Player | None:
    """The host who did not play, if they are to host the rematch too."""
    race = race_state.race
    if race.is_only_hosted_by(caller):
        return caller
    if race.organiser is None or not presence.has_watching_host(race_state):
        return None
    return None if refusal_from(require_admitted, race, race.organiser) else race.organiser


@transaction.atomic
def _open_rematch(race_id: str, next_race: Race) -> str:
    race_state = lock_race(race_id)
    race = race_state.race
    if race.rematch is None:
        next_race.save(force_insert=True)
        race.rematch = next_race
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
            for racer in race_state.admitted_racers()
            if racer.player == next_race.organiser or _is_available(racer, race_state)
        )
        _save(race)
    return race.rematch.id


def _is_available(racer: Racer, race_state: RaceState) -> bool:
    """Connected, and not still playing a daily game, which can continue after its race."""
    return presence.is_connected(racer, race_state.now) and not (
        race_state.race.daily and racer.playing
    )


def _begin_countdown(race: Race) -> None:
    race.starts_at = timezone.now() + race.countdown


def attempts_made(race: Race, players: list[Player]) -> int:
    """How many of them have played the daily of the day on which the race starts."""
    day = day_at(race.opens_at or timezone.now())
    return Attempt.objects.filter(daily_id=day, player__in=players).count()


def _save(race: Race) -> None:
    race.save()
    hub.publish_on_commit(Topic.COMPETITION, race.id)
