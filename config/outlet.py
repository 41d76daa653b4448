"""Sending a text frame: at once if the socket takes it, and never into a buffer without bound.

Twisted buffers every write and asks the event loop when it may send, which costs three times as
much as the sending. And it would buffer for ever for a client that does not read.
"""

import struct
from functools import lru_cache
from typing import Any

MAX_BACKLOG_BYTES = 2**20

_WHOLE_TEXT = 0x81


def send_text(transport: Any, text: str) -> None:
    """A client that is too far behind is cut off: a closing frame would only queue up too."""
    frame = _frame(text)
    backlog = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
    if backlog > MAX_BACKLOG_BYTES:
        transport.abortConnection()
    elif transport.connected:
        sent = 0 if backlog else transport.writeSomeData(frame)
        # An error is returned and not raised. Twisted meets it again, and deals with it.
        if rest := frame[sent:] if isinstance(sent, int) else frame:
            transport.write(rest)


@lru_cache(maxsize=2)
def _frame(text: str) -> bytes:
    """An audience gets the same one."""
    payload = text.encode()
    if (size := len(payload)) < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + payload
