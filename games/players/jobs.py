from django.core.management import call_command

from games.jobs.handlers import Periodic


def clear_expired_sessions() -> None:
    call_command("clearsessions")


JOBS = [
    Periodic(clear_expired_sessions, every_s=3600),
]
