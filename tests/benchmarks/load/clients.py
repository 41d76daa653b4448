"""Clients that use very little CPU, since they share the machine with the server."""

import asyncio
import json
import struct

_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{headers}\r\n"
)
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A


class Socket(asyncio.Protocol):
    """`heard` is called with each text frame, as bytes."""

    def __init__(self):
        self.greeted = asyncio.get_running_loop().create_future()
        self.heard = lambda payload: self.greeted.done() or self.greeted.set_result(payload)
        self._buffer, self._shaken = b"", False

    def connection_made(self, transport):
        self.transport = transport

    def send(self, payload, kind=_TEXT):
        # A mask of zeros leaves the payload as it is.
        self.transport.write(struct.pack("BB4x", kind, 0x80 | len(payload)) + payload)

    def data_received(self, data):
        data = self._buffer + data
        if not self._shaken:
            head, self._shaken, rest = data.partition(b"\r\n\r\n")
            data = rest if self._shaken else head
        while self._shaken and len(data) >= 2:
            size, start = data[1], 2
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            kind, payload, data = data[0], data[start : start + size], data[start + size :]
            if kind == _PING:
                self.send(payload, _PONG)
            elif kind == _TEXT and not payload.startswith(b'{"type":"audience"'):
                self.heard(payload)
        self._buffer = data


async def connect(port, path, token=None, headers=""):
    """Returns once the first frame has come, which is `greeted`'s result."""
    transport, socket = await asyncio.get_running_loop().create_connection(
        Socket, "127.0.0.1", port
    )
    transport.write(_HANDSHAKE.format(path=path, headers=_authorization(token) + headers).encode())
    await socket.greeted
    socket.heard = lambda _: None
    return socket


async def post(port, path, token=None, **fields):
    body = json.dumps(fields)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    head = f"POST /api/v1{path} HTTP/1.0\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
    writer.write(f"{head}{_authorization(token)}\r\n{body}".encode())
    head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert head.split()[1] == b"201", answer
    return json.loads(answer)


async def many(count, make, at_once=20):
    turn = asyncio.Semaphore(at_once)

    async def one(number):
        async with turn:
            return await make(number)

    return await asyncio.gather(*map(one, range(count)))


def hang_up(sockets):
    for socket in sockets:
        socket.transport.abort()


def _authorization(token):
    return f"Authorization: Bearer {token}\r\n" if token else ""
