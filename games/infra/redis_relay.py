"""Relays notifications between processes. Each process has one channel layer subscription."""

import asyncio
import logging
import secrets

from channels.layers import get_channel_layer
from redis import RedisError

from games.infra.pubsub import Mailbox, Topic, hub

logger = logging.getLogger(__name__)

_GROUP = "notifications"
_THIS_PROCESS = secrets.token_hex(8)
_PAUSE_AFTER_FAILURE_S = 1
# Each message costs every process a query, so notifications are sent in batches.
_BATCH_DELAY_S = 0.05


async def send_notifications() -> None:
    layer = get_channel_layer()
    hub.outbox = outbox = Mailbox()
    try:
        while True:
            batch = await outbox.collect()
            try:
                await layer.group_send(
                    _GROUP, {"from": _THIS_PROCESS, "notifications": list(batch)}
                )
                await asyncio.sleep(_BATCH_DELAY_S)
            except (OSError, RedisError) as error:
                logger.warning("Redis is unreachable; other processes will lag: %s", error)
                await asyncio.sleep(_PAUSE_AFTER_FAILURE_S)
    finally:
        hub.outbox = None


async def receive_notifications() -> None:
    layer = get_channel_layer()
    try:
        channel = await layer.new_channel()
        await layer.group_add(_GROUP, channel)
    except (OSError, RedisError):
        # Otherwise the layer would keep the incomplete subscription forever.
        await layer.flush()
        raise
    while True:
        message = await layer.receive(channel)
        if message["from"] != _THIS_PROCESS:
            for topic, key in message["notifications"]:
                hub.publish_here(Topic(topic), key)
