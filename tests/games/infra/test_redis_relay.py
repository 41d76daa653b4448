import asyncio

import pytest
from channels.layers import get_channel_layer

from config import env
from games.infra import redis_relay
from games.infra.pubsub import Topic, hub


@pytest.fixture
async def layer(redis, settings):
    settings.CHANNEL_LAYERS = env.channel_layers(redis.url, "test")
    tasks = [
        asyncio.create_task(job())
        for job in (redis_relay.send_notifications, redis_relay.receive_notifications)
    ]
    yield get_channel_layer()
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await get_channel_layer().flush()


async def test_a_notification_sent_by_another_process_is_received(layer):
    sent = (Topic.GAME, "some-game")
    with hub.listen(Topic.GAME) as mailbox:
        async with asyncio.timeout(20):
            # Repeated, because there is no way to know when the subscription is ready.
            while not (received := await mailbox.collect(within=0.1)):
                message = {"from": "another process", "notifications": [sent]}
                await layer.group_send("notifications", message)
    assert received == {sent}
