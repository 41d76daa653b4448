"""A real OpenID Connect provider on loopback, which signs in whoever it is told to."""

from contextlib import contextmanager

import httpx
from oidc_provider_mock import run_server_in_thread


class Provider:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"
        self.settings = {
            "FREECELL_OIDC_ISSUER": self.url,
            "FREECELL_OIDC_CLIENT_ID": "arena",
            "FREECELL_OIDC_SECRET": "a secret",
        }

    def add_user(self, subject, **claims):
        httpx.put(f"{self.url}/users/{subject}", json=claims, trust_env=False).raise_for_status()

    def answer(self, url, **fields):
        """Fill in its page. Returns the URL that it then sends the browser back to."""
        return httpx.post(url, data=fields, trust_env=False).headers["Location"]


@contextmanager
def running_provider():
    with run_server_in_thread() as server:
        yield Provider(server.server_port)
