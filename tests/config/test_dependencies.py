"""What `pyproject.toml` asks for, against what the code needs."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from config.server import daphne_internals
from tests.support.programs import ROOT

PACKAGES = {"config", "frontend", "games", "leaderboards"}
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
REQUIREMENTS = [Requirement(line) for line in PYPROJECT["project"]["dependencies"]]
BUILD_HOOK = ROOT / "config/build_hook.py"


def imported_packages(files):
    for file in files:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def undeclared(libraries, requirements):
    declared = {canonicalize_name(requirement.name) for requirement in requirements}
    providers = packages_distributions()
    return {
        name
        for name in libraries - PACKAGES - sys.stdlib_module_names
        if declared.isdisjoint(map(canonicalize_name, providers[name]))
    }


def test_every_library_that_is_imported_is_declared():
    files = {file for package in PACKAGES for file in (ROOT / package).rglob("*.py")}
    libraries = set(imported_packages(files - {BUILD_HOOK}))
    assert "django" in libraries
    assert not undeclared(libraries, REQUIREMENTS)


def test_every_library_that_the_build_imports_is_declared():
    libraries = set(imported_packages([BUILD_HOOK]))
    assert "Cython" in libraries
    assert not undeclared(libraries, map(Requirement, PYPROJECT["build-system"]["requires"]))


@pytest.mark.parametrize(
    ("platform", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_the_binary_postgresql_driver_is_required_only_where_it_exists(
    platform, machine, has_wheel
):
    [binary] = [requirement for requirement in REQUIREMENTS if "binary" in requirement.extras]
    system = {"sys_platform": platform, "platform_machine": machine}
    assert binary.marker.evaluate(system) == has_wheel


def test_the_installed_daphne_and_twisted_have_the_internals_that_are_used():
    daphne_internals.check()


@pytest.mark.parametrize(
    ("name", "first_without_wheel", "systems"),
    [
        ("cryptography", "49", {"darwin x86_64"}),
        ("autobahn", "25.9.1", {"darwin x86_64", "darwin arm64"}),
    ],
)
def test_a_library_is_held_back_only_where_later_versions_would_be_compiled(
    name, first_without_wheel, systems
):
    def is_allowed(system):
        marks = dict(zip(("sys_platform", "platform_machine"), system.split(), strict=True))
        return all(
            first_without_wheel in requirement.specifier
            for requirement in REQUIREMENTS
            if requirement.name == name
            and (not requirement.marker or requirement.marker.evaluate(marks))
        )

    everywhere = {"darwin x86_64", "darwin arm64", "linux x86_64", "win32 AMD64"}
    assert {system for system in everywhere if not is_allowed(system)} == systems


def test_the_images_lock_file_pins_each_dependency_within_its_range():
    lines = (ROOT / "config/deploy/requirements.lock").read_text().splitlines()
    pinned = dict(re.fullmatch(r"([a-z0-9-]+)==([\w.]+)", line).groups() for line in lines)
    linux = {"sys_platform": "linux", "platform_machine": "x86_64"}
    for one in REQUIREMENTS:
        if one.marker is None or one.marker.evaluate(linux):
            assert pinned[canonicalize_name(one.name)] in one.specifier
