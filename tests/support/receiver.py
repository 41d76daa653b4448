"""A webhook receiver on loopback."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl


class Receiver(ThreadingHTTPServer):
    """The path says how to answer: `/204` with that status, `/slow` not until the test ends.

    A query gives headers to answer with. Any other path is answered with 200.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received, self.ending = [], Event()

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *_):
        self.ending.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((self.path, body))
        if self.path == "/slow":
            self.server.ending.wait(30)
            return
        status, _, query = self.path[1:].partition("?")
        self.send_response(int(status) if status.isdigit() else 200)
        for name, value in parse_qsl(query):
            self.send_header(name, value)
        self.send_header("Location", "/204")
        self.end_headers()

    def log_message(self, *_):
        pass
