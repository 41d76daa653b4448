import asyncio
from contextlib import suppress

from games.infra.background import cancel_all


def test_a_task_that_swallows_a_cancellation_is_cancelled_again():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def start_and_stop():
        task = asyncio.create_task(stubborn())
        await asyncio.sleep(0)
        await asyncio.wait_for(cancel_all([task]), 30)
        return task

    assert asyncio.run(start_and_stop()).cancelled()
