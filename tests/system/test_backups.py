"""Making and restoring backups, on both databases."""

import gzip
import json
import subprocess
import sys
from itertools import product

import pytest
from django.apps import apps
from django.db.migrations.loader import MigrationLoader

from tests.support.bots import Crowd
from tests.support.frozen import FIRST, run


def test_a_backup_during_play_is_consistent_and_keeps_its_key_and_its_guests(backend, tmp_path):
    with FIRST.new_site(tmp_path / "live", **backend()) as live:
        browser, crowd = live.browser(), Crowd([live])
        marks = [len(bot.events) for bot in crowd.bots]
        key = live.visitor().get("/site").json()["public_key"]
        assert len(browser.get("/me/data").json()["networks"]) == 1
        live.manage("backup", backup := tmp_path / "backup.gz")
        crowd.assert_nothing_is_lost()
        assert not any(bot.refusals for bot in crowd.bots)
    restored = FIRST.new_site(tmp_path / "restored", **backend(migrated=False))
    restored.manage("restore", backup)
    with restored:
        assert "Games audited: 5" in restored.manage("audit")
        own = browser.on(restored).get("/me/data").json()
        assert (len(own["games"]), own["networks"]) == (1, [])
        assert restored.visitor().get("/site").json()["public_key"] == key
        for bot, mark in zip(crowd.bots, marks, strict=True):
            events = restored.visitor().events(bot.game)[1:]
            assert events == bot.events[: max(mark, len(events))]


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
def test_a_backup_from_before_a_migration_is_brought_up_to_date(backend, tmp_path):
    old, new = (
        FIRST.new_site(tmp_path / "old"),
        FIRST.new_site(tmp_path / "new", **backend(migrated=False)),
    )
    old.manage("migrate", "players", "0001")
    old.manage("backup", backup := tmp_path / "backup.gz")
    new.environment["SECRET_KEY"] = "another"
    assert not run(new, "restore", backup, check=True).stderr
    new.manage("migrate", "--check")


def test_a_backup_that_lacks_its_key_says_so_if_the_site_has_another(tmp_path):
    site = FIRST.new_site(tmp_path / "site")
    site.environment["SECRET_KEY"] = "another"
    assert b"another SECRET_KEY" in run(site, "restore", "-", input=FIRST.backup()).stderr


def test_a_backup_replaces_only_a_backup_and_restore_refuses_a_running_site(tmp_path):
    with FIRST.new_site(tmp_path / "site") as site:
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
        FIRST.new_site(tmp_path / "site", **backend(migrated=False)),
        FIRST.backup(),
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
    with site:
        FIRST.assert_is_intact_on(site)


# One model gets a new table. The other is renamed only in Python, and keeps its table.
RENAMES = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = {dependencies!r}
    operations = [{operations}]
"""
DAILY_RENAMES = """
    migrations.RenameModel("Daily", "Contest"),
    migrations.RenameField("Contest", "closes_at", "ends_at"),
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


@pytest.mark.parametrize("backend", ["postgresql"], indirect=True)
def test_a_backup_is_restored_across_renamed_models_and_fields(backend, tmp_path):
    write_later_version(tmp_path)

    def restore_and_back_up(name, backup):
        site = FIRST.new_site(tmp_path / name, **backend(migrated=False))
        for command in ("restore", "backup"):
            program = [sys.executable, "-m", "django", command, "-", "--settings", "later"]
            options = {"env": site.environment, "cwd": tmp_path, "capture_output": True}
            done = subprocess.run(program, input=backup, **options)
            assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    original = FIRST.backup()
    renamed = restore_and_back_up("first", original)
    old, new = tables_in(original), tables_in(renamed)

    def column(tables, table, name):
        return sorted(row[name] for row in tables[table])

    def by_id(tables, table, name):
        return {row["id"]: row[name] for row in tables[table]}

    assert column(new, "daily_contest", "ends_at") == column(old, "daily_daily", "closes_at")
    for table in ("daily_attempt", "moderation_case"):
        assert by_id(new, table, "game_id").items() >= by_id(old, table, "game_id").items()

    # Content types and permissions keep their ids, so whoever had access still has it.
    for table, field, prefixes in [
        ("django_content_type", "model", [""]),
        ("auth_permission", "codename", ["add_", "change_", "delete_", "view_"]),
    ]:
        before, after = by_id(old, table, field), by_id(new, table, field)
        for prefix, (was, now) in product(prefixes, [("daily", "contest"), ("case", "dossier")]):
            [key] = [key for key, name in before.items() if name == prefix + was]
            assert [key for key, name in after.items() if name == prefix + now] == [key]
    granted = "auth_group_permissions", "permission_id"
    assert set(column(new, *granted)) >= set(column(old, *granted))

    # The row that a migration inserts is in this backup too, and is restored only once.
    again = tables_in(restore_and_back_up("second", renamed))
    assert column(again, "auth_group", "name") == ["Made by a migration", "Moderators"]
