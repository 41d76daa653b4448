"""Collecting what the apps declare, so that no central list has to name them."""

from functools import cache
from importlib import import_module
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule


@cache
def declared(module: str, name: str) -> list[Any]:
    """The items of the list with this name in this module of each app, in the apps' order."""
    return [
        item
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, module)
        for item in getattr(import_module(f"{app.name}.{module}"), name, [])
    ]
