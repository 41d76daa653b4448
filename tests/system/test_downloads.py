"""Streamed responses under the real server."""

import socket
import sys
import time
from contextlib import ExitStack

import httpx
import pytest

from frontend.http.handler import REQUEST_SLOTS
from tests.support.download_server import PART
from tests.support.programs import ROOT, eventually
from tests.support.site import Site


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = [sys.executable, "-m", "tests.support.download_server"]
    folder = tmp_path_factory.mktemp("downloads")
    with Site(folder, command, cwd=ROOT, DJANGO_SETTINGS_MODULE="config.settings") as running:
        yield running


def counts(server):
    return server.visitor().request("GET", "/counts").json()


def parts_once_settled(server):
    before = counts(server)["parts"]
    time.sleep(0.3)
    after = counts(server)["parts"]
    # The server's buffer takes 1 MB for each client, and the kernel's a few more.
    assert after * len(PART) < 60_000_000
    return after if after == before else None


def test_a_download_waits_for_its_client_holds_no_slot_and_stops_when_the_client_goes(server):
    with ExitStack() as stack:
        for _ in range(REQUEST_SLOTS + 1):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
            client.sendall(b"GET /endless HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert client.recv(12) == b"HTTP/1.1 200"
        made = eventually(lambda: parts_once_settled(server))
        assert counts(server)["open"] == REQUEST_SLOTS + 1
        with client.makefile("rb") as download:
            assert len(download.read(15_000_000)) == 15_000_000
        assert counts(server)["parts"] > made
    eventually(lambda: counts(server)["open"] == 0)


def test_a_download_that_fails_midway_does_not_look_complete(server):
    with pytest.raises(httpx.TransportError) as error:
        server.visitor().request("GET", "/failing")
    assert not isinstance(error.value, httpx.TimeoutException)
    eventually(lambda: "The second part cannot be made" in server.output())
    assert "open" in counts(server)
