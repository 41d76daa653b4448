"""Races in the test database, with a clock that the test moves."""

from datetime import timedelta

from games.races import rooms
from games.races.matching import race_now
from games.races.options import RoomOptions
from games.races.starting import current_race_state
from games.races.state import read_race
from tests.support.cases import DEAL
from tests.support.outages import down_until


def room_with(maker, *others, **options):
    race_id = rooms.make_room(maker, RoomOptions(**options)).id
    for player in others:
        rooms.join(race_id, player)
    return race_id


def move_to(time_machine, race_id, seconds, *, server_was_up=True):
    """So many seconds after the start. Unless `server_was_up`, the time between is an outage."""
    instant = read_race(race_id).race.starts_at + timedelta(seconds=seconds)
    if server_was_up:
        time_machine.move_to(instant, tick=False)
    else:
        down_until(time_machine, instant)
    return current_race_state(race_id)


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
