from django.core.management import call_command

from games.jobs.handlers import Periodic
from games.players.networks import forget_old_networks


def clear_expired_sessions() -> None:
    call_command("clearsessions")


JOBS = [
    Periodic(clear_expired_sessions, every_s=3600),
    Periodic(forget_old_networks, every_s=600),
]
