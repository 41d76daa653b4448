import json
import logging
from ipaddress import ip_network

import pytest

from config.server.logs import JsonFormatter
from config.server.proxies import apply_forwarded_headers


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("::ffff:10.0.0.1", "203.0.113.9, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("10.0.0.1", "10.0.0.7", "10.0.0.7"),
        ("10.0.0.1", "198.51.100.1, nonsense", "10.0.0.1"),
        ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
    ],
)
def test_the_client_is_the_last_forwarded_address_that_is_not_a_trusted_proxy(
    settings, peer, forwarded, client
):
    settings.FREECELL_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    scope = {"client": [peer, 1], "headers": [(b"x-forwarded-for", forwarded.encode())]}
    assert apply_forwarded_headers(scope)["client"][0] == client


@pytest.mark.parametrize(
    "text",
    [
        "Internal Server Error: /password/MQ/{}",
        "header 'Bearer {}'",
        "Cookie: sessionid={}; more",
        "postgres://arena:{}@host/arena",
    ],
)
def test_a_secret_in_a_message_or_an_error_is_hidden(text):
    error = ValueError(text.format("s3cret"))
    record = logging.makeLogRecord(
        {"msg": f"{error}\nmore", "levelname": "ERROR", "exc_info": (ValueError, error, None)}
    )
    [line] = JsonFormatter().format(record).splitlines()
    assert ("s3cret" in line, "[hidden]" in json.loads(line)["exception"]) == (False, True)
