"""What users have stored: backups, the move to PostgreSQL, and the data of every release."""

import gzip
import json
import stat
import subprocess
import sys
from itertools import product

import pytest
from django.apps import apps
from django.db.migrations.loader import MigrationLoader

from games import log
from tests.support.bots import Crowd
from tests.support.programs import ROOT, eventually
from tests.support.site import PROGRAM, Client, Site

RELEASES = sorted(path for path in (ROOT / "tests/frozen").iterdir() if path.is_dir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text())


def new_site(tmp_path, name, release=RELEASES[0], **settings):
    (folder := tmp_path / name).mkdir()
    site = Site(folder, SECRET_KEY=facts_of(release)["secret_key"], **settings)
    site.environment["FREECELL_TIME_ZONE"] = "UTC"
    return site


def run(site, *arguments, **more):
    command = [PROGRAM, "manage", *map(str, arguments)]
    return subprocess.run(command, env=site.environment, capture_output=True, **more)


def contains(found, expected):
    """Later versions may add fields."""
    if isinstance(expected, dict):
        return all(contains(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(contains, found, expected))
    return found == expected


def assert_release_data_is_intact(site, release):
    facts = facts_of(release)
    with site:
        # The release had no order by moves. An upgrade adds it, with no command to run.
        for route in ("/daily/2026-11-02/leaderboard", "/deals/6140/leaderboard"):
            wins, by_moves = facts["answers"][route]["total"], f"{route}?by=moves"
            eventually(
                lambda n=wins, path=by_moves: site.visitor().get(path).json()["total"] == n > 0
            )
        assert f"Games audited: {facts['games']}" in site.manage("audit")
        owner = Client(site, {"Authorization": f"Bearer {facts['token']}"})
        for route, expected in facts["answers"].items():
            assert contains(owner.get(route).json(), expected), route
        for path in (release / "logs").iterdir():
            assert owner.get(f"/games/{path.stem}/log").json() == json.loads(path.read_text())
        # The id sequences continue after the restored rows.
        assert site.guest().post(f"/games/{path.stem}/reports", reason="Odd").status_code == 201
        assert "Traceback" not in site.output()


@each_release
def test_a_releases_exported_logs_verify(release):
    states = [log.verify(log.read_log(path.read_bytes())) for path in (release / "logs").iterdir()]
    assert {state.status for state in states} >= {"won", "resigned", "expired"}


@each_release
def test_a_releases_database_opens_and_moves_to_postgresql(release, postgresql, tmp_path):
    old = new_site(tmp_path, "old", release)
    (old.folder / "arena.sqlite3").write_bytes(
        gzip.decompress((release / "arena.sqlite3.gz").read_bytes())
    )
    backup = run(old, "backup", "-", check=True).stdout
    assert_release_data_is_intact(old, release)

    new = new_site(tmp_path, "new", release, DATABASE_URL=postgresql.new_database())
    new.manage("migrate")
    assert run(new, "restore", "-", input=backup, check=True).stderr == b""
    assert_release_data_is_intact(new, release)


@each_release
def test_a_releases_backup_is_restored_and_backed_up_again_unchanged(release, backend, tmp_path):
    first, second = (new_site(tmp_path, name, release, **backend(migrated=False)) for name in "ab")
    first.manage("restore", release / "backup.gz")
    first.manage("backup", copy := tmp_path / "copy.gz")
    second.manage("restore", copy)
    again = run(second, "backup", "-", check=True).stdout
    assert sorted(gzip.decompress(again).split(b"\n")) == sorted(
        gzip.decompress(copy.read_bytes()).split(b"\n")
    )
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert_release_data_is_intact(second, release)


def test_a_backup_during_play_is_consistent_and_keeps_guests_signed_in(backend, tmp_path):
    with new_site(tmp_path, "live", **backend()) as live:
        browser, crowd = live.browser(), Crowd([live])
        marks = [len(bot.events) for bot in crowd.bots]
        live.manage("backup", backup := tmp_path / "backup.gz")
        crowd.assert_nothing_is_lost()
        assert not any(bot.refusals for bot in crowd.bots)
    restored = new_site(tmp_path, "restored", **backend(migrated=False))
    restored.manage("restore", backup)
    with restored:
        assert "Games audited: 5" in restored.manage("audit")
        assert len(browser.on(restored).get("/me/data").json()["games"]) == 1
        for bot, mark in zip(crowd.bots, marks, strict=True):
            events = restored.visitor().events(bot.game)[1:]
            assert events == bot.events[: max(mark, len(events))]


def test_a_backup_from_before_a_migration_is_brought_up_to_date(backend, tmp_path):
    old, new = new_site(tmp_path, "old"), new_site(tmp_path, "new", **backend(migrated=False))
    old.manage("migrate", "players", "0001")
    old.manage("backup", backup := tmp_path / "backup.gz")
    new.environment["SECRET_KEY"] = "another"
    assert b"another SECRET_KEY" in run(new, "restore", backup, check=True).stderr
    new.manage("migrate", "--check")


def test_a_backup_replaces_only_a_backup_and_restore_refuses_a_running_site(tmp_path):
    with new_site(tmp_path, "site") as site:
        (link := tmp_path / "link.gz").symlink_to(real := tmp_path / "real.gz")
        for _ in range(2):
            site.manage("backup", link)
        assert link.is_symlink()
        others = {"photos.tar.gz": b"photos", "data.json.gz": b'{"format": 1}\n'}
        for name, content in others.items():
            (tmp_path / name).write_bytes(gzip.compress(content))
        for command, file, cause in [
            ("backup", site.folder / "arena.sqlite3", b"is not a backup"),
            ("backup", site.folder, b"is not a backup"),
            *(("backup", tmp_path / name, b"is not a backup") for name in others),
            ("restore", real, b"Stop it first"),
        ]:
            done = run(site, command, file)
            assert (done.returncode, cause in done.stderr) == (2, True)
        assert {name: gzip.decompress((tmp_path / name).read_bytes()) for name in others} == others
        assert site.guest().post("/games").is_success


def test_a_bad_backup_is_refused_with_its_cause_and_nothing_is_lost(backend, tmp_path):
    site, good = (
        new_site(tmp_path, "site", **backend(migrated=False)),
        (RELEASES[0] / "backup.gz").read_bytes(),
    )
    lines = gzip.decompress(good).splitlines(keepends=True)

    def refusal(*arguments, **more):
        done = run(site, *arguments, **more)
        [line] = done.stderr.decode().splitlines()
        assert done.returncode == 2
        return line

    (earlier := tmp_path / "earlier.gz").write_bytes(good)
    assert "is empty" in refusal("backup", earlier)
    assert earlier.read_bytes() == good
    for content, cause in [
        (b"words", "not a backup"),
        (
            gzip.compress(b"".join(lines).replace(b"0001_initial", b"9999_later", 1)),
            "later version",
        ),
        (good[:-200], "damaged"),
        (gzip.compress(b"".join(lines[:-1])), "cut short"),
    ]:
        assert cause in refusal("restore", "-", input=content)
    site.manage("restore", earlier)
    assert "has players already" in refusal("restore", earlier)
    assert "No such file" in refusal("backup", tmp_path / "nowhere/backup.gz")
    assert_release_data_is_intact(site, RELEASES[0])


# One model gets a new table. The other is renamed only in Python, and keeps its table.
RENAMES = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = {dependencies!r}
    operations = [{operations}]
"""
DAILY_RENAMES = """
    migrations.RenameModel("Daily", "Challenge"),
    migrations.RenameField("Challenge", "closes_at", "ends_at"),
"""
CASE_RENAMES = """
    migrations.SeparateDatabaseAndState(state_operations=[
        migrations.RenameModel("Case", "Dossier"),
        migrations.AlterModelTable("Dossier", "moderation_case"),
    ]),
    migrations.RunSQL("INSERT INTO auth_group (id, name) VALUES (999, 'Made by a migration')"),
"""


def write_later_version(folder):
    """A settings module, `later`, whose migrations are today's followed by the renames."""
    dependencies = MigrationLoader(None).graph.leaf_nodes()
    for label, operations in [("daily", DAILY_RENAMES), ("moderation", CASE_RENAMES)]:
        (package := folder / f"later_{label}").mkdir()
        todays = f"{apps.get_app_config(label).path}/migrations"
        (package / "__init__.py").write_text(f"__path__.append({todays!r})")
        migration = RENAMES.format(dependencies=dependencies, operations=operations)
        (package / "9000_renames.py").write_text(migration)
        dependencies = [*dependencies, (label, "9000_renames")]
    (folder / "later.py").write_text(
        "from config.settings import *\n"
        "MIGRATION_MODULES = {'daily': 'later_daily', 'moderation': 'later_moderation'}"
    )


def tables_in(backup):
    tables, rows, columns = {}, [], []
    for line in map(json.loads, gzip.decompress(backup).splitlines()):
        if isinstance(line, list):
            rows.append(dict(zip(columns, line, strict=True)))
        elif "table" in line:
            rows, columns = tables.setdefault(line["table"], []), line["columns"]
    return tables


def test_a_backup_is_restored_across_renamed_models_and_fields(backend, tmp_path):
    write_later_version(tmp_path)

    def restore_and_back_up(name, backup):
        site = new_site(tmp_path, name, **backend(migrated=False))
        for command in ("restore", "backup"):
            program = [sys.executable, "-m", "django", command, "-", "--settings", "later"]
            options = {"env": site.environment, "cwd": tmp_path, "capture_output": True}
            done = subprocess.run(program, input=backup, **options)
            assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    original = (RELEASES[0] / "backup.gz").read_bytes()
    renamed = restore_and_back_up("first", original)
    old, new = tables_in(original), tables_in(renamed)

    def column(tables, table, name):
        return sorted(row[name] for row in tables[table])

    def by_id(tables, table, name):
        return {row["id"]: row[name] for row in tables[table]}

    assert column(new, "daily_challenge", "ends_at") == column(old, "daily_daily", "closes_at")
    for table in ("daily_attempt", "moderation_case"):
        assert by_id(new, table, "game_id").items() >= by_id(old, table, "game_id").items()

    # Content types and permissions keep their ids, so whoever had access still has it.
    for table, field, prefixes in [
        ("django_content_type", "model", [""]),
        ("auth_permission", "codename", ["add_", "change_", "delete_", "view_"]),
    ]:
        before, after = by_id(old, table, field), by_id(new, table, field)
        for prefix, (was, now) in product(prefixes, [("daily", "challenge"), ("case", "dossier")]):
            [key] = [key for key, name in before.items() if name == prefix + was]
            assert [key for key, name in after.items() if name == prefix + now] == [key]
    granted = "auth_group_permissions", "permission_id"
    assert set(column(new, *granted)) >= set(column(old, *granted))

    # The row that a migration inserts is in this backup too, and is restored only once.
    again = tables_in(restore_and_back_up("second", renamed))
    assert column(again, "auth_group", "name") == ["Made by a migration", "Moderators"]
