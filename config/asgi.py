"""The entry point for an ASGI server."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.arena import Arena  # noqa: E402 (it needs the apps, which the line above loads)

application = Arena()
