"""A raw WebSocket client, for flooding a server or never reading from it."""

import socket

_HANDSHAKE = (
    "GET /ws/v1/games/{} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Version: 13\r\n\r\n"
)
MASKED_SYNC = b"\x81\x8f\0\0\0\0" + b'{"type":"sync"}'


def open_raw(site, game):
    """With a small buffer, so that it soon shows if it does not read."""
    raw = socket.socket()
    raw.settimeout(30)
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(("127.0.0.1", site.port))
    raw.sendall(_HANDSHAKE.format(game).encode())
    assert raw.recv(12) == b"HTTP/1.1 101"
    return raw
