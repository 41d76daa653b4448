"""A client that makes a browser's requests: cookies, CSRF tokens and one kept-alive connection.

It fetches no static file, as if they were all in its cache.
"""

import asyncio
import json
import re
from urllib.parse import urlencode

from tests.benchmarks.load.clients import connect, hang_up


class Browser:
    def __init__(self, site, session=None):
        self._port = site.port
        self._cookies = {"sessionid": session} if session else {}
        self._stream = None
        self._sockets = []

    async def get(self, path, headers=""):
        return await self._request("GET", path, headers)

    async def post(self, path, **fields):
        """Send a form as a start page's script does. Returns the JSON, or None for a redirect."""
        body = urlencode(fields | {"csrfmiddlewaretoken": self._cookies["csrftoken"]})
        headers = "Accept: application/json\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        answer = await self._request("POST", path, headers, body)
        return json.loads(answer) if answer else None

    async def open_socket(self, path):
        self._sockets.append(await connect(self._port, f"/ws/v1/{path}", headers=self._identity()))
        return self._sockets[-1]

    async def become_a_guest(self):
        """As a player who has been here before: it has a session, and one practice game."""
        await self.get("/deals/1")
        await self.post("/deals/1")
        return self

    def close(self):
        """It keeps its cookies, and connects again with the next request."""
        hang_up(self._sockets)
        if self._stream:
            self._stream[1].close()
        self._stream, self._sockets = None, []

    def _identity(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        return f"Origin: http://localhost\r\nCookie: {cookies}\r\n"

    async def _request(self, method, path, headers="", body=""):
        if self._stream is None or self._stream[0].at_eof():
            self._stream = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._stream
        headers += f"Host: localhost\r\n{self._identity()}Content-Length: {len(body)}\r\n"
        writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n{body}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        self._cookies.update(re.findall(r"Set-Cookie: (\w+)=([^;]*)", head))
        answer = await reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        assert int(head.split()[1]) < 400, (path, head, answer[:300])
        return answer.decode()
