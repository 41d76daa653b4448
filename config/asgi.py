"""The entry point for an ASGI server."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These need the apps, which the line above loads.
from config.server.application import Arena  # noqa: E402
from config.server.metrics import register_metrics  # noqa: E402

application = Arena()
register_metrics(application.writer)
