"""Races in the test database, with a clock that the test moves."""

from datetime import timedelta

from django.utils import timezone

from games.races import rooms
from games.races.matching import race_now
from games.races.models import Race
from games.races.options import RoomOptions
from games.races.starting import current_race_state
from games.races.state import read_race
from tests.support.cases import DEAL


def room_with(maker, *others, **options):
    race_id = rooms.make_room(maker, RoomOptions(**options)).id
    for player in others:
        rooms.join(race_id, player)
    return race_id


def move_to(time_machine, race_id, seconds, *, server_was_up=True):
    """So many seconds after the start."""
    starts_at = read_race(race_id).race.starts_at
    time_machine.move_to(starts_at + timedelta(seconds=seconds), tick=False)
    if server_was_up:
        keep_server_up()
    return current_race_state(race_id)


def keep_server_up():
    """As if heartbeats had been sent all through the time that a test has skipped."""
    Race.objects.exclude(heartbeat_at=None).update(heartbeat_at=timezone.now())


def running(time_machine, draws, maker, *others, **options):
    """A race on the deal that `WIN` wins, and its games."""
    draws(*[DEAL] * 9)
    race_id = room_with(maker, *others, **options)
    rooms.start(race_id, maker)
    return race_id, move_to(time_machine, race_id, 0).games


def public(time_machine, draws, *players):
    draws(DEAL)
    [race_id] = {race_now(player) for player in players}
    return race_id, move_to(time_machine, race_id, 0).games
