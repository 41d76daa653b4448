"""The heartbeat, and which gaps in it are outages."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.outages import heartbeat
from games.outages.heartbeat import Pulse, confirmed_now
from games.outages.models import Heartbeat, Outage
from games.outages.recording import outage_recorded, read_record
from tests.support.outages import outage

SECOND = timedelta(seconds=1)


class Machine:
    """Stands in for time passing, and for whether the database takes writes."""

    def __init__(self, time_machine):
        self.clock, self.start, self.elapsed_s = time_machine, timezone.now(), 0
        self.writable, self.lock_held_s = True, 0
        time_machine.move_to(self.start, tick=False)

    def wait(self, seconds):
        self.elapsed_s += seconds
        self.clock.shift(seconds)

    def is_writable(self):
        self.wait(self.lock_held_s)
        self.lock_held_s = 0
        return self.writable

    def run(self, seconds, *pulses):
        for _ in range(seconds):
            self.wait(1)
            for pulse in pulses:
                pulse.beat()

    def outages(self):
        times = Outage.objects.order_by("pk").values_list("began_at", "ended_at")
        return [tuple((instant - self.start) / SECOND for instant in pair) for pair in times]


@pytest.fixture
def machine(committed_db, time_machine, monkeypatch):
    machine = Machine(time_machine)
    monkeypatch.setattr(heartbeat, "_record", None)
    monkeypatch.setattr(heartbeat, "_elapsed_s", lambda: machine.elapsed_s)
    monkeypatch.setattr(heartbeat, "is_writable", machine.is_writable)
    return machine


@pytest.fixture
def pulse(machine):
    machine.run(3, pulse := Pulse())
    return pulse


def test_a_first_start_and_steady_beats_are_no_outage(machine, pulse):
    machine.run(10, pulse)
    assert (machine.outages(), confirmed_now()) == ([], timezone.now())


def test_a_restart_is_recorded_once_however_many_processes_start(machine, pulse):
    heard = []

    def listen(outage, **_):
        heard.append(outage)

    outage_recorded.connect(listen)
    machine.wait(7)
    machine.run(2, Pulse(), Pulse())
    assert (machine.outages(), len(heard)) == ([(3, 11)], 1)


def test_a_restart_is_no_outage_while_another_process_serves(machine, pulse):
    machine.run(20, pulse)
    machine.run(2, Pulse(), pulse)
    assert machine.outages() == []


def test_a_frozen_process_is_an_outage(machine, pulse):
    machine.wait(5)
    machine.run(1, pulse)
    assert machine.outages() == [(3, 9)]


@pytest.mark.parametrize("step_s", [3600, -3600])
def test_setting_the_clock_is_no_outage(machine, pulse, step_s):
    machine.clock.shift(step_s)
    machine.run(2, pulse)
    assert (machine.outages(), Heartbeat.objects.get().at) == ([], timezone.now())


@pytest.mark.parametrize(("held_s", "outages"), [(9, []), (11, [(3, 15)])])
def test_a_wait_for_the_database_is_an_outage_only_if_moves_would_fail(
    machine, pulse, held_s, outages
):
    machine.lock_held_s = held_s
    machine.run(2, pulse)
    assert machine.outages() == outages


def test_time_stands_still_while_nothing_can_be_written(machine, pulse):
    last_beat = timezone.now()
    machine.writable = False
    machine.run(20, pulse)
    assert (machine.outages(), confirmed_now()) == ([], last_beat)
    assert heartbeat.outage_is_unrecorded()
    machine.writable = True
    machine.run(1, pulse)
    assert (machine.outages(), confirmed_now()) == ([(3, 24)], timezone.now())


def test_a_full_disk_that_only_a_real_write_finds_is_an_outage(machine, pulse, monkeypatch):
    def full():
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(heartbeat, "note_still_up", full)
        patch.setattr(heartbeat, "note_back_up", full)
        for _ in range(5):
            with pytest.raises(OperationalError):
                machine.run(1, pulse)
    assert heartbeat._record.is_down
    machine.run(1, pulse)
    assert machine.outages() == [(3, 9)]


def test_a_steady_beat_reads_nothing(machine, pulse, django_assert_max_num_queries):
    with django_assert_max_num_queries(4) as made:
        machine.run(1, pulse)
    assert not [query for query in made if query["sql"].startswith("SELECT")]


def test_outages_with_no_time_to_reconnect_between_them_count_as_one(db, time_machine):
    start = timezone.now()
    for begins_s in (10, 100, 115):
        outage(time_machine, start + begins_s * SECOND, 10)
    record = read_record()
    since = {at_s: record.down_since(start + at_s * SECOND, start) for at_s in (31, 135, 136)}
    assert since == {31: None, 135: start + 100 * SECOND, 136: None}
    assert record.down_since(start + 130 * SECOND, started_at=start + 126 * SECOND) is None


@pytest.mark.parametrize(("deadline_s", "put_off_to_s"), [(10, 10), (11, 41), (40, 70), (41, 41)])
def test_a_deadline_in_an_outage_gets_the_lost_time_back(deadline_s, put_off_to_s):
    start = timezone.now()
    down = Outage(began_at=start + 10 * SECOND, ended_at=start + 30 * SECOND)
    assert down.put_off(start + deadline_s * SECOND) == start + put_off_to_s * SECOND


def test_an_engine_that_fails_does_not_stop_the_heartbeat(machine, pulse):
    def fail(**_):
        raise ValueError

    outage_recorded.connect(fail)
    machine.wait(7)
    machine.run(1, pulse)
    outage_recorded.disconnect(fail)
    assert (machine.outages(), confirmed_now()) == ([(3, 11)], timezone.now())
