"""Background work that outlives an outage."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from redis import RedisError

from games.refusal import Refusal

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

_RESTART_AFTER_S = 1


async def keep_running(job: Job) -> None:
    while True:
        try:
            await job()
        except RedisError as outage:
            logger.warning("%s is waiting for Redis: %s", job.__qualname__, outage)
        except Refusal as outage:
            logger.warning("%s is waiting: %s", job.__qualname__, outage.__cause__ or outage)
        except Exception:
            logger.exception("%s failed, and starts again", job.__qualname__)
        await asyncio.sleep(_RESTART_AFTER_S)
