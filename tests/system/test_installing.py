"""Building and installing the package where the solver cannot be compiled."""

import os
import re
import subprocess
import sys

import pytest

from games.compiled import UNITS
from tests.support.programs import ROOT, eventually
from tests.support.site import Site

FAILING_CYTHONIZE = """
import Cython.Build, Cython.Compiler.Errors

def fail(*_, **__):
    raise Cython.Compiler.Errors.CompileError(None, "a later Cython refuses this")

Cython.Build.cythonize = fail
"""


def build_uncompiled(folder, prelude="", **environment):
    program = [sys.executable, "-c", f"{prelude}\nfrom hatchling.cli import hatchling; hatchling()"]
    command = [*program, "build", "-t", "wheel", "-d", folder]
    built = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True)
    assert built.returncode == 0, built.stderr.decode()
    assert b"The solver will run uncompiled" in built.stderr
    [wheel] = folder.glob("*-none-any.whl")
    return wheel


@pytest.mark.parametrize(
    "prelude",
    [FAILING_CYTHONIZE, "import sys; sys.modules['Cython'] = None"],
    ids=["compiling", "loading"],
)
def test_a_wheel_is_built_without_the_kernel_when_cython_fails(tmp_path, prelude):
    build_uncompiled(tmp_path, prelude)


def test_a_wheel_built_with_no_compiler_serves_the_whole_site_away_from_the_checkout(tmp_path):
    wheel = build_uncompiled(tmp_path, CC=str(tmp_path / "no-such-compiler"))
    target = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "-t", target]
    subprocess.run([*install, wheel], check=True, capture_output=True)
    for package in ("config", "frontend", "games", "leaderboards"):
        files = [path for path in (ROOT / package).rglob("*.*") if path.suffix != ".pyc"]
        assert all((target / path.relative_to(ROOT)).exists() for path in files)

    # The installation that runs these tests has compiled modules, which this one must not find.
    for unit in UNITS:
        (target / f"{unit.name}.py").write_text("raise ImportError")
    command = [target / "bin/freecell-arena", "serve", "--port", "0"]
    with Site(tmp_path, command, PYTHONPATH=str(target)) as site:
        eventually(lambda: "Install a C compiler" in site.output())
        assert str(target) in site.manage("findstatic", "css/site.css")
        visitor = site.visitor()
        game = site.guest().practise(1)
        for page in ("/", f"/games/{game}", "/api/v1/docs", "/admin/login/"):
            html = visitor.request("GET", page).text
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', html)
            assert {visitor.request("GET", file).status_code for file in files} == {200}
