"""The backups that a site makes by itself, and coming back from one."""

import os
import re
import shlex
from pathlib import Path

from tests.support.cases import DEAL, WIN
from tests.support.frozen import run
from tests.support.programs import ROOT, eventually
from tests.support.site import PROGRAM, Site

END_ONE_SESSION = """
from games.players.models import Player
Player.objects.filter(pk={!r}).update(password="changed")
"""


def test_two_processes_make_one_backup_which_alone_brings_back_a_guest(postgresql, redis, tmp_path):
    (live := tmp_path / "live").mkdir()
    shared = {"DATABASE_URL": postgresql.new_database(migrated=True), "REDIS_URL": redis.url}
    with Site(live, **shared) as site:
        guest, locked_out = site.browser(), site.browser()
        guest.join(guest.practise(DEAL)).play(WIN)
        key = guest.get("/site").json()["public_key"]
        site.manage("shell", "-c", END_ONE_SESSION.format(locked_out.get("/me").json()["id"]))
    assert not (live / "backups").exists()

    first, second = (Site(live, **shared, FREECELL_BACKUPS="") for _ in range(2))
    second.launch()
    try:
        with first:
            second.wait_until_ready()
            eventually(lambda: [*live.glob("backups/*.gz")], seconds=90)
    finally:
        second.stop()
    [backup] = live.glob("backups/*")
    assert (backup.stat().st_mode & 0o777, backup.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert "Traceback" not in first.output() + second.output()

    (empty := tmp_path / "empty").mkdir()
    restored = Site(empty, first_start=True)
    assert not run(restored, "restore", backup, check=True).stderr
    assert (empty / "secret-key").read_text() != (live / "secret-key").read_text()
    with restored:
        assert len(guest.on(restored).get("/me/data").json()["games"]) == 2
        assert locked_out.on(restored).get("/me").status_code == 401
        assert restored.visitor().get("/site").json()["public_key"] == key


def test_a_site_that_has_lost_its_database_says_how_to_restore_it_and_does_not_start(tmp_path):
    (folder := tmp_path / "our site").mkdir()
    site = Site(folder)
    with site:
        guest = site.browser()
    site.make_admin("Marge")
    site.manage("shell", "-c", "from config.backups.automatic import *; back_up_and_rotate()")
    for file in folder.glob("arena.sqlite3*"):
        file.unlink()

    site.launch()
    assert site.process.wait(120) == 2
    [command] = re.findall(r" manage (restore .*)", site.output())
    assert shlex.split(command) == ["restore", str(*folder.glob("backups/*"))]

    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    [recipe] = re.findall(r"(?s)```sh\n(data=.*?serve)\n```", manual)
    site.command = ["bash", "-ec", f"{recipe} --port 0"]
    site.environment["PATH"] = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    with site:
        assert guest.get("/me").status_code == 200
        assert "createsuperuser" not in site.output()[site.output_so_far :]


def test_a_backup_that_cannot_be_written_is_reported_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    folder = str(tmp_path / "file/backups")
    with Site(tmp_path, FREECELL_BACKUPS="on", FREECELL_BACKUP_DIR=folder) as site:
        player = site.guest()
        eventually(lambda: f"Cannot write a backup to {folder}" in site.output(), seconds=90)
        assert player.join(player.practise(DEAL)).play(WIN)
        assert site.visitor().request("GET", "/healthz").status_code == 200
        assert "Traceback" not in site.output()


def test_no_migration_runs_without_a_backup_of_the_players(tmp_path):
    with Site(tmp_path) as site:
        site.guest()
    (tmp_path / "file").touch()
    site.environment |= {"FREECELL_BACKUPS": "on", "FREECELL_BACKUP_DIR": str(tmp_path / "file/x")}
    site.manage("migrate", "site", "zero", "--no-backup")

    site.launch()
    assert site.process.wait(120) == 2
    assert "Not a directory. Nothing was migrated" in site.output().splitlines()[-1]

    del site.environment["FREECELL_BACKUP_DIR"]
    output = site.manage("migrate")
    [backup] = tmp_path.glob("backups/*-before-upgrade-*.gz")
    assert output.index(f"Backed up to {backup}") < output.index("Applying site.0001")
    assert "Backed up" not in site.manage("migrate")
