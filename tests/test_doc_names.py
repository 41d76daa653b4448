"""The routes, settings, commands and Python names that the docs mention exist.

The sockets are checked in `tests/system/test_docs.py`, which has a server.
"""

import re
from importlib import import_module

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import is_valid_path

from config.cli import cli
from tests.support.docs import code_in, each_page, sockets_in_api_page
from tests.support.programs import ROOT

PLACEHOLDERS = {"n": "1", "date": "2027-02-10", "month": "2027-02"}


def named(page, pattern):
    return [found for code in code_in(page) for found in re.findall(pattern, code)]


def source_of(*folders):
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    return "\n".join(file.read_text("utf-8") for file in files)


@each_page
def test_named_pages_exist(page):
    paths = named(page, r"^(?:GET )?(/(?!/|ws/|var/|etc/|api/v1$)[^?\s]*)")
    sockets = {socket.partition("?")[0] for socket in sockets_in_api_page()}
    for path in set(paths) - sockets:
        filled = re.sub(r"{(\w+)}", lambda name: PLACEHOLDERS.get(name[1], "x"), path)
        assert is_valid_path(filled), path


@each_page
def test_named_api_routes_exist(page, db, client):
    described = client.get("/api/v1/openapi.json").json()["paths"]
    routes = {
        (method.upper(), re.sub(r"{\w+}", "{}", path))
        for path, operations in described.items()
        for method in operations
    }
    for method, path in named(page, r"^(GET|POST) (?:/api/v1)?(/(?!healthz)[^?\s]*)"):
        assert (method, "/api/v1" + re.sub(r"{\w+}", "{}", path)) in routes


@each_page
def test_named_settings_are_read(page):
    source = source_of("config")
    for name in named(page, r"\b(?:FREECELL_\w+|[A-Z]+_URL|SECRET_KEY|WEB_CONCURRENCY)\b"):
        assert re.search(f"[\"']{name}[\"']", source), name


@each_page
def test_named_metrics_exist(page):
    source = source_of("config", "frontend")
    for name in named(page, r"^(freecell_\w+?)(?:_total)?$"):
        assert re.search(rf'"{name}(_total)?"', source), name


@each_page
def test_named_commands_and_their_options_exist(page):
    for name, arguments in named(page, r"(?:freecell-arena |^(?=serve ))(?!manage)(\w+)(.*)"):
        options = {option for each in cli.commands[name].params for option in each.opts}
        assert set(re.findall(r"--[a-z-]+", arguments)) <= options


@each_page
def test_named_django_commands_and_their_options_exist(page):
    for name, arguments in named(page, r"\bmanage(?:\.py)? (\w+)(.*)"):
        parser = load_command_class(get_commands()[name], name).create_parser("manage", name)
        for option in re.findall(r"--[a-z-]+", arguments):
            assert option in parser.format_help()


@each_page
def test_named_make_targets_exist(page):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(named(page, r"^make ([\w-]+)")) <= set(targets)


@each_page
@pytest.mark.parametrize("package", ["rules", "log", "solver", "notation"])
def test_named_python_names_are_public(page, package):
    public = import_module(f"games.{package}").__all__
    assert set(named(page, rf"^{package}\.(\w+)")) <= set(public)
