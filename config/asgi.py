"""The entry point for an ASGI server."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
http = get_asgi_application()

from config.arena import Arena  # noqa: E402 (it needs the apps, which the line above loads)

application = Arena(http)
