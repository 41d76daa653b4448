"""The site's sockets, served in the test's own thread and so in its transaction."""

from contextlib import contextmanager

from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator

from frontend.routes.sockets import Sockets
from games.infra.db_threads import threads_in_use
from games.play.live_game_cache import LiveGameCache
from games.store.appending import store


class ThisThread:
    """Stands in for the database's threads, and for the writer's."""

    async def run(self, work, *args, **kwargs):
        return await sync_to_async(work)(*args, **kwargs)

    async def write(self, append):
        await self.run(store, append)


@contextmanager
def in_this_thread():
    token = threads_in_use.set(ThisThread())
    try:
        yield
    finally:
        threads_in_use.reset(token)


@async_to_sync
async def talk(player, address, commands=()):
    """Returns the first frame, and those that answer the commands up to a refusal."""
    sockets = Sockets(LiveGameCache(ThisThread()))

    async def application(*connection):
        with in_this_thread():
            await sockets.application(*connection)

    headers = [(name.lower().encode(), value.encode()) for name, value in player.headers.items()]
    socket = WebsocketCommunicator(application, address, headers)
    await socket.connect(20)
    frames = [await socket.receive_json_from(20)]
    first = frames[0]["game"]["seq"] + 1 if commands else 0
    for seq, command in enumerate(commands, first):
        await socket.send_json_to(command | {"id": f"c{seq}", "seq": seq})
    while commands and "code" not in frames[-1] and frames[-1]["game"]["seq"] < seq:
        frames.append(await socket.receive_json_from(20))
    await socket.disconnect(timeout=20)
    return frames
