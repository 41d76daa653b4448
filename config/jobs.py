"""The daily backup. It runs in a process of its own, so that it takes no time from the games."""

import asyncio

import django

from config.backups import BackupError
from config.backups.automatic import back_up_and_rotate
from games import backups
from games.infra.db_threads import in_thread
from games.infra.worker_processes import Workers
from games.jobs import queue
from games.jobs.handlers import Failure, LongHandler, Periodic, Work


def queue_backup_if_due() -> None:
    if backups.is_due() and not queue.waiting(backups.BACK_UP).exists():
        # However often it has failed, the site must not give up on backups.
        queue.set_aside().filter(kind=backups.BACK_UP).delete()
        queue.enqueue(backups.BACK_UP, "")


async def back_up(work: Work) -> None:
    # Another process may have made it since this job was added.
    if not (backups.EVEN_IF_NOT_DUE in work.details or await in_thread(backups.is_due)):
        return
    worker = await asyncio.to_thread(Workers, 1, niceness=19)
    try:
        for step in (django.setup, back_up_and_rotate):
            await asyncio.wrap_future(worker.submit(step))
    except BackupError as error:
        raise Failure(str(error)) from None
    finally:
        await asyncio.to_thread(worker.abandon)


JOBS = [
    Periodic(queue_backup_if_due, every_s=15),
    LongHandler(backups.BACK_UP, back_up, retry_after_s=(60, 600, *[3600] * 24), server_only=True),
]
