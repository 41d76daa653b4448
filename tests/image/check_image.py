"""Builds the real Dockerfile with buildah, and runs it. `make image-test` runs this file.

It needs no registry and no container engine: the base is made by debootstrap, and the image runs
in a chroot, on the host's network.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.cases import DEAL, WIN
from tests.support.programs import ROOT, eventually, require
from tests.support.site import Site

RELEASE = "bookworm"
# A network that inspects TLS needs its own authorities in the image too.
AUTHORITIES = Path("usr/local/share/ca-certificates")


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    """The command, with a store of its own that holds the image `arena`."""
    assert os.geteuid() == 0, "debootstrap and chroot need root"
    folder = tmp_path_factory.mktemp("image")
    command = [require("buildah"), "--storage-driver", "vfs"]
    command += ["--root", folder / "store", "--runroot", folder / "run"]
    base = folder / "base"
    try:
        run(require("debootstrap", "/usr/sbin"), "--variant=minbase", RELEASE, base)
        if Path("/", AUTHORITIES).is_dir():
            shutil.copytree(Path("/", AUTHORITIES), base / AUTHORITIES)
        empty = run(*command, "from", "scratch")
        run(*command, "copy", empty, base, "/")
        run(*command, "commit", "--rm", empty, "base")
        options = "--isolation chroot --format docker --build-arg BASE=localhost/base --tag arena"
        run(*command, "build", *options.split(), ROOT)
        yield command
    finally:
        shutil.rmtree(folder)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


def test_the_image_serves_as_its_own_user_with_a_compiled_solver_and_backs_up(
    buildah, postgresql, redis, tmp_path
):
    container = run(*buildah, "from", "--pull-never", "localhost/arena")
    config = json.loads(run(*buildah, "inspect", "localhost/arena"))["Docker"]["config"]
    settings = {
        "DATABASE_URL": postgresql.new_database(),
        "REDIS_URL": redis.url,
        "FREECELL_DEAL_STOCK": "0",
        "FREECELL_PUZZLE_STOCK": "0",
    }
    variables = [f"--env={name}={value}" for name, value in settings.items()]
    inside = [*buildah, "run", "--isolation", "chroot", *variables, container, "--"]
    assert run(*inside, "id", "-un") == "arena"
    compiled = "from games.solver.compiled import IS_COMPILED; print(IS_COMPILED)"
    assert run(*inside, "python", "-c", compiled) == "True"
    assert run(*inside, "sh", "-c", "command -v gcc || echo none") == "none"

    # The last of a repeated option counts. The health check needs the default port.
    with Site(tmp_path, [*inside, *config["Cmd"], "--host", "127.0.0.1"]) as site:
        run(*inside, *config["Healthcheck"]["Test"][1:])
        assert site.visitor().request("GET", "/").status_code == 200
        player = site.guest()
        socket = player.join(game := player.practise(DEAL))
        assert socket.hint(1)["type"] == "hint"
        socket.play(WIN, first=2)
        assert player.get(f"/games/{game}").json()["status"] == "won"
        eventually(lambda: ".gz" in run(*inside, "ls", "-R", "/data"), seconds=90)
    assert "Traceback" not in site.output()
