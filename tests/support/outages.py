"""Outages of the site in the test database, with a clock that the test moves."""

from datetime import timedelta

from django.utils import timezone

from games.outages.models import Heartbeat
from games.outages.recording import note_back_up


def down_until(time_machine, instant):
    """The last heartbeat is now, and a server comes back at `instant`."""
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
    time_machine.move_to(instant, tick=False)
    note_back_up()


def outage(time_machine, begins_at, seconds):
    time_machine.move_to(begins_at, tick=False)
    down_until(time_machine, begins_at + timedelta(seconds=seconds))
