"""Prints everything that the product offers to other programs, as JSON with one fact per line.

    FREECELL_DATA_DIR=$(mktemp -d) python -m tests.support.surface

It uses public names only, so that it keeps working when internal modules move. It needs a process
of its own, because it runs the ASGI application with its background tasks.
"""

import ast
import asyncio
import dataclasses
import enum
import inspect
import json
import os
import re
import runpy
import tomllib
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from unittest import mock

import httpx
from asgiref.testing import ApplicationCommunicator
from django.apps import apps
from django.core import checks
from django.core.management import BaseCommand, call_command, get_commands, load_command_class
from django.test import Client, override_settings
from prometheus_client import REGISTRY

from tests.support.routes import addresses

ROOT = Path(__file__).parents[2]
PACKAGES = ("config", "frontend", "games", "leaderboards")
PUBLIC_MODULES = ("games.rules", "games.log", "games.notation", "games.solver")
SPECIAL_METHODS = {"__str__", "__iter__", "__len__", "__getitem__", "__contains__", "__bool__"}

# For each environment variable, a value that is not its default.
ENVIRONMENT = {
    "DATABASE_URL": "postgres://ann:secret@localhost/arena",
    "EMAIL_URL": "smtps://localhost",
    "FREECELL_ALLOWED_HOSTS": "other.example",
    "FREECELL_DATA_DIR": "{data}/other",
    "FREECELL_DEBUG": "on",
    "FREECELL_HINT_WORKERS": "3",
    "FREECELL_LOG_LEVEL": "info",
    "FREECELL_MAIL_FROM": "club@cards.example",
    "FREECELL_RANK_GUESTS": "off",
    "FREECELL_RATE_LIMITS": "off",
    "FREECELL_REVIEW_PACE": "6.5",
    "FREECELL_SOCKETS_AN_ADDRESS": "7",
    "FREECELL_TIME_ZONE": "Europe/Oslo",
    "FREECELL_TRUSTED_PROXIES": "10.0.0.0/8",
    "FREECELL_URL": "http://other.example",
    "REDIS_URL": "redis://localhost/0",
    "SECRET_KEY": "another",
}
MAX_SOCKETS = 8
# These take a race, a suspension or an outage to provoke, which the system tests do. Here they
# are only looked for in the source.
RARE_ON_SOCKETS = ("dealt", 4403, 4503)


def python_names():
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield path
            if inspect.isclass(value) and value.__module__.startswith("games."):
                yield from _class(path, value)
            elif inspect.isroutine(value):
                yield from _parameters(path, value)
            elif isinstance(value, int | str):
                yield f"{path} = {value!r}"
    for path in ("config.asgi:application", "config.settings"):
        resolve_name(path)
        yield path


def _class(path, cls):
    for base in (Exception, ValueError, tuple, str, int, enum.Enum, *_public_errors()):
        if base is not cls and issubclass(cls, base):
            yield f"{path} is a {base.__name__}"
    if issubclass(cls, enum.Enum):
        yield from (f"{path}.{name} = {one.value!r}" for name, one in cls.__members__.items())
    elif dataclasses.is_dataclass(cls):
        yield from (f"{path}.{field.name}" for field in dataclasses.fields(cls))
        yield from _parameters(path, cls)
    elif hasattr(cls, "_fields"):
        # Callers unpack a named tuple, so one more field would break them.
        yield f"{path} unpacks to {len(cls._fields)} values"
        yield from _parameters(path, cls)
    elif inspect.isfunction(cls.__init__):
        yield from _parameters(path, cls)
    for owner in (base for base in cls.__mro__ if base.__module__.startswith("games.")):
        for name in vars(owner):
            if not name.startswith("_") or name in SPECIAL_METHODS:
                yield f"{path}.{name}"
                member = getattr(cls, name, None)
                if inspect.isfunction(member) or inspect.ismethod(member):
                    yield from _parameters(f"{path}.{name}", member)


def _public_errors():
    values = (getattr(m, name) for m in map(import_module, PUBLIC_MODULES) for name in m.__all__)
    return {value for value in values if inspect.isclass(value) and issubclass(value, Exception)}


def _parameters(path, function):
    yield f"{path}()"
    parameters = inspect.signature(function).parameters.values()
    for position, one in enumerate(one for one in parameters if one.name != "self"):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"{path}() takes any {one.kind.description} arguments"
            continue
        if one.kind is not one.KEYWORD_ONLY:
            yield f"{path}() takes {one.name} at position {position}"
        if one.kind is not one.POSITIONAL_ONLY:
            yield f"{path}() takes {one.name} by name"
        if one.default is one.empty:
            yield f"{path}() requires {one.name}"
        elif isinstance(one.default, int | float | str):
            yield f"{path}() defaults {one.name} to {one.default!r}"


def commands():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    for program, entry_point in scripts.items():
        yield f"{program} runs {entry_point}"
        # The entry point calls a Click group, which is caught on its way.
        with mock.patch("click.Group.main", autospec=True) as main, mock.patch("sys.exit"):
            resolve_name(entry_point)([])
        group = main.call_args.args[0]
        yield from _click_command(program, group)
        for name, command in group.commands.items():
            yield from _click_command(f"{program} {name}", command)
    for name, app in get_commands().items():
        if app.split(".")[0] in PACKAGES:
            parser = load_command_class(app, name).create_parser("manage", name)
            yield f"manage {name}()"
            for position, one in enumerate(a for a in parser._actions if not a.option_strings):
                yield f"manage {name}() takes an argument at position {position}"
                if one.required:
                    yield f"manage {name}() requires argument {position}"
            flags = {flag for one in parser._actions for flag in one.option_strings}
            yield from (f"manage {name}() takes {flag}" for flag in flags - _django_options())


def _django_options():
    parser = BaseCommand().create_parser("manage", "")
    return {flag for one in parser._actions for flag in one.option_strings}


def _click_command(path, command):
    yield f"{path}()"
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for position, one in enumerate(arguments):
        yield f"{path}() takes {'many' if one.nargs < 0 else one.nargs} at position {position}"
        if one.required:
            yield f"{path}() requires argument {position}"
    for one in (one for one in command.params if one not in arguments):
        for flag in (*one.opts, *one.secondary_opts):
            yield f"{path}() takes {flag}{'' if one.is_flag else ' VALUE'}"
            yield from (f"{path}() takes {flag} {c}" for c in getattr(one.type, "choices", ()))
            if one.required:
                yield f"{path}() requires {flag}"


def environment():
    data = os.environ["FREECELL_DATA_DIR"]

    def settings_with(**variables):
        base = {"FREECELL_DATA_DIR": data, "FREECELL_URL": "http://cards.example"}
        with mock.patch.dict(os.environ, base | variables, clear=True):
            values = runpy.run_path(ROOT / "config" / "settings.py")
        return {name: value for name, value in values.items() if re.match("[A-Z]", name)}

    defaults = settings_with()
    assert defaults == settings_with()
    for name, value in ENVIRONMENT.items():
        if settings_with(**{name: value.format(data=data)}) != defaults:
            yield f"{name} changes the settings"
    with (
        mock.patch.dict(os.environ, WEB_CONCURRENCY="2"),
        override_settings(SECURE_SSL_REDIRECT=True),
    ):
        yield from (f"check {message.id}" for message in checks.run_checks())


def http_routes():
    client = Client(headers={"host": "localhost"})
    for address in addresses():
        route = re.sub(r"<\w+>", "<>", address)
        if "(" in route:
            continue
        yield route
        if not route.startswith(("/admin/", "/api/")):
            # A view that checks the method lists those that it takes. The others take any.
            allowed = client.trace(route.replace("<>", "1")).get("Allow", "GET, HEAD, POST")
            yield from (
                f"{method} {route}" for method in ("GET", "HEAD", "POST") if method in allowed
            )


def openapi():
    document = Client(headers={"host": "localhost"}).get("/api/v1/openapi.json").json()

    def fields(path, schema):
        if "$ref" in schema:
            schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for part in (*schema.get("anyOf", ()), *schema.get("allOf", ())):
            yield from fields(path, part)
        if "type" in schema:
            yield f"{path}: {schema['type']}"
        yield from (f"{path} = {value!r}" for value in schema.get("enum", ()))
        if "items" in schema:
            yield from fields(f"{path}[]", schema["items"])
        for name, part in schema.get("properties", {}).items():
            yield from fields(f"{path}.{name}", part)
        if path.endswith(" body"):
            call = path.removesuffix(" body")
            yield from (f"{call} requires {name}" for name in schema.get("required", ()))

    for address, operations in document["paths"].items():
        for method, operation in operations.items():
            path = f"{method.upper()} {re.sub(r'{[^}]+}', '<>', address)}()"
            yield path
            for one in operation.get("parameters", ()):
                if one["in"] != "path":
                    yield from fields(f"{path} ?{one['name']}", one["schema"])
                    if one.get("required"):
                        yield f"{path} requires ?{one['name']}"
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from fields(f"{path} body", body["schema"])
            for status, response in operation["responses"].items():
                yield f"{path} {status}"
                for body in response.get("content", {}).values():
                    yield from fields(f"{path} {status}", body.get("schema", {}))


class Socket:
    """A client of the ASGI application, which notes the fields of every frame that it gets."""

    def __init__(self, facts, route, key="", token=None):
        self.facts, self.route = facts, route
        headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
        path = route.replace("<>", key)
        scope = {"type": "websocket", "path": path, "headers": headers, "client": ["127.0.0.1", 0]}
        self.peer = ApplicationCommunicator(resolve_name("config.asgi:application"), scope)

    async def open(self, until):
        await self.peer.send_input({"type": "websocket.connect"})
        await self.read(until)
        return self

    async def send(self, until, **frame):
        await self.peer.send_input({"type": "websocket.receive", "text": json.dumps(frame)})
        if (await self.read(until))["type"] == until:
            self.facts.add(f"{self.route} answers {frame['type']} with {until}")

    async def read(self, until):
        """Stops early at a refusal, or when the socket closes."""
        while True:
            message = await self.peer.receive_output(timeout=30)
            if message["type"] == "websocket.close":
                self.facts.add(f"{self.route} closes with {message['code']}")
                return message
            if frame := json.loads(message.get("text", "null")):
                self.facts.update(_keys(f"{self.route} sends {frame['type']}", frame))
                if frame["type"] == until or (frame["type"] == "refused" and until != "close"):
                    return frame


def _keys(path, value):
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)


def sockets():
    async def visit():
        transport = httpx.ASGITransport(resolve_name("config.asgi:application"))
        api = httpx.AsyncClient(transport=transport, base_url="http://localhost/api/v1")
        token = (await api.post("/players", json={})).json()["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        game = (await api.post("/games", json={"deal": 1})).json()["id"]
        race = (await api.post("/races", json={})).json()["id"]

        await Socket(facts, "/ws/v1/games/<>", "none").open("close")
        await Socket(facts, "/ws/v1/games/<>", game, "wrong").open("close")
        player = await Socket(facts, "/ws/v1/games/<>", game, token).open("state")
        spectator = await Socket(facts, "/ws/v1/games/<>", game).open("state")
        await Socket(facts, "/ws/v1/races/<>", race, token).open("race")
        await player.send("refused", type="undo", id="a", seq=1)
        await player.send("events", type="move", id="b", seq=1, card="6S", to="a")
        await player.send("events", type="undo", id="c", seq=2)
        await player.send("events", type="set_autoplay", id="d", seq=3, on=False)
        await player.send("events", type="move", id="e", seq=4, card="6S", to="a")
        await player.send("events", type="restart", id="f", seq=5)
        await player.send("events", type="light", id="g", seq=6)
        await player.send("outlook", type="outlook", id="h")
        await player.send("hint", type="hint", id="i", seq=7)
        await player.send("events", type="resign", id="j", seq=8)
        await player.send("state", type="sync")
        await spectator.read("audience")
        for name, first in [
            ("daily", "standings"),
            ("watch", "live"),
            ("boards", "boards_changed"),
        ]:
            feed = await Socket(facts, f"/ws/v1/{name}").open(first)
            await feed.send(first, type="sync")
        extra = [await Socket(facts, "/ws/v1/watch").open("live") for _ in range(MAX_SOCKETS)]
        await extra[-1].read("close")

    facts = set()
    asyncio.run(visit())
    literals = {
        node.value
        for package in PACKAGES
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant)
    }
    return facts | {f"the source has {one!r}" for one in RARE_ON_SOCKETS if one in literals}


def metrics():
    """After `sockets`, whose requests give the labelled metrics their first samples."""
    for metric in REGISTRY.collect():
        if metric.name.startswith("freecell"):
            for sample in (one for one in metric.samples if not one.name.endswith("_created")):
                yield f"{metric.type} {sample.name}{sorted(sample.labels)}"
                if "name" in sample.labels:
                    yield f"{sample.name} has name={sample.labels['name']}"


def apps_and_permissions():
    for app in apps.get_app_configs():
        if app.name.split(".")[0] in PACKAGES:
            yield f"app {app.label}"
    group = apps.get_model("auth.Group").objects.get(name="Moderators")
    for label, codename in group.permissions.values_list("content_type__app_label", "codename"):
        yield f"Moderators may {label}.{codename}"


if __name__ == "__main__":
    os.environ["FREECELL_SOCKETS_AN_ADDRESS"] = str(MAX_SOCKETS)
    resolve_name("config.asgi:application")
    call_command("migrate", verbosity=0)
    parts = [python_names, commands, environment, http_routes, openapi, apps_and_permissions]
    surface = {part.__name__: sorted(set(part())) for part in (*parts, sockets, metrics)}
    print(json.dumps(surface, indent=0))
