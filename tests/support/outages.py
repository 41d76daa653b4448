"""Outages of the site in the test database, with a clock that the test moves."""

from datetime import timedelta

from django.utils import timezone

from games.outages.models import Heartbeat
from games.outages.recording import note_back_up


def last_heartbeat_is_now():
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})


def outage(time_machine, begins_at, seconds):
    """The site is up until `begins_at`, and a server comes back so many seconds later."""
    time_machine.move_to(begins_at, tick=False)
    last_heartbeat_is_now()
    time_machine.move_to(begins_at + timedelta(seconds=seconds), tick=False)
    note_back_up()
