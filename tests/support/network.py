"""A bad network on loopback, between a browser and a site."""

import asyncio
import threading
import time
from contextlib import suppress


class Relay:
    """Passes bytes on after half a round trip.

    While `sockets_cut`, only pages get through, and while `pages_cut` too, nothing does. Sockets
    lose what is sent in a direction that is in `losing`, "up" or "down", and still look open.
    """

    def __init__(self, site, round_trip_s=0.0):
        self.site, self.delay_s = site, round_trip_s / 2
        self.sockets_cut = self.pages_cut = False
        self.losing = set()
        self.lost = []
        self.handshakes = 0
        self._sockets = set()

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(ready)))
        self._thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join(30)

    def cut_sockets(self):
        async def cut():
            self.sockets_cut = True
            for writer in self._sockets:
                writer.close()

        asyncio.run_coroutine_threadsafe(cut(), self._loop).result()

    async def _serve(self, ready):
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        ready.set()
        await self._done.wait()
        server.close()

    async def _connect(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            first = await reader.read(2**16)
            if is_socket := first.startswith(b"GET /ws/"):
                self.handshakes += 1
                self._sockets.add(writer)
                if self.sockets_cut:
                    return writer.close()
            site_reader, site_writer = await asyncio.open_connection("127.0.0.1", self.site.port)
            await asyncio.gather(
                self._carry(first, reader, site_writer, is_socket and "up"),
                self._carry(b"", site_reader, writer, is_socket and "down"),
            )
        return writer.close()

    async def _carry(self, first, reader, writer, direction):
        on_the_way = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while data := await reader.read(2**16):
                    on_the_way.put_nowait((time.monotonic(), data))
            on_the_way.put_nowait((time.monotonic(), None))

        on_the_way.put_nowait((time.monotonic(), first))
        taking = asyncio.create_task(take())
        while True:
            sent_at, data = await on_the_way.get()
            await asyncio.sleep(sent_at + self.delay_s - time.monotonic())
            if data is None or writer.is_closing() or self.pages_cut:
                break
            if direction in self.losing:
                self.lost.append(data)
            else:
                writer.write(data)
        taking.cancel()
        writer.close()
