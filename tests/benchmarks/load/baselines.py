"""What the site is measured against, under a plain Daphne. Run as a module, it serves both."""

import json

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from daphne.server import Server
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.urls import path
from django.utils import timezone


async def echo(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": "{}"})
    while (message := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": message["text"]})


class Textbook(AsyncJsonWebsocketConsumer):
    """For each move: lock the game, read its events, insert, `group_send`. It checks no rule."""

    async def connect(self):
        self.game_id = self.scope["url_route"]["kwargs"]["game_id"]
        await database_sync_to_async(self.find_game)()
        await self.channel_layer.group_add(self.game_id, self.channel_name)
        await self.accept()
        await self.send_json({})

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.game_id, self.channel_name)

    async def receive_json(self, command):
        event = await database_sync_to_async(self.append)(command)
        await self.channel_layer.group_send(self.game_id, {"type": "moved", "event": event})

    async def moved(self, message):
        await self.send_json({"type": "events", "events": [message["event"]]})

    def find_game(self):
        player, _ = apps.get_model("players.Player").objects.get_or_create(username="textbook")
        facts = {"player": player, "kind": "practice", "deal": 1, "started_at": timezone.now()}
        apps.get_model("store.Game").objects.get_or_create(id=self.game_id, defaults=facts)

    @transaction.atomic
    def append(self, command):
        game = apps.get_model("store.Game").objects.select_for_update().get(id=self.game_id)
        events = [json.loads(event.body) for event in game.events.order_by("seq")]
        game.events.create(seq=len(events), body=json.dumps(command))
        return command


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    connection.close()
    in_memory = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    settings.CHANNEL_LAYERS = settings.CHANNEL_LAYERS or in_memory
    routes = URLRouter([path("echo", echo), path("ws/v1/games/<game_id>", Textbook.as_asgi())])
    server = Server(
        routes,
        ["tcp:port=0:interface=127.0.0.1:backlog=1024"],
        ready_callable=lambda: print(
            f"It is at http://127.0.0.1:{server.listening_addresses[0][1]}/", flush=True
        ),
    )
    server.run()
