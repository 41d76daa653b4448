"""An ASGI request in the terms of WSGI."""

import sys
from collections.abc import Mapping
from io import BytesIO
from typing import Any


def wsgi_environ(scope: Mapping[str, Any], body: bytes) -> dict[str, Any]:
    """WSGI wants bytes as Latin-1 text, and so the path is encoded again."""
    server, port = scope.get("server") or ("unknown", 0)
    environ: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        # Otherwise `X_Forwarded_For` would pass for the header that a proxy has checked.
        if b"_" in raw_name:
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        key, value = name if name == "CONTENT_TYPE" else f"HTTP_{name}", raw_value.decode("latin-1")
        separator = "; " if name == "COOKIE" else ","
        environ[key] = f"{environ[key]}{separator}{value}" if key in environ else value
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        # A chunked request has no such header.
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": server,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.get("scheme") or "http",
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
