"""When automatic backups are made and removed."""

import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from config.backups import BackupError, is_backup
from config.backups.automatic import back_up_and_rotate, back_up_before_migrating
from config.jobs import queue_backup_if_due
from games import backups
from games.jobs.models import Job
from games.players.models import Player

pytestmark = pytest.mark.django_db(transaction=True)
START = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.FREECELL_BACKUPS, settings.FREECELL_BACKUP_DIR = True, tmp_path
    return tmp_path


@pytest.fixture
def at(monkeypatch):
    def set_time(**later):
        monkeypatch.setattr(timezone, "now", lambda: START + timedelta(**later))

    set_time()
    return set_time


def join():
    return Player.objects.create(username="Ann", date_joined=START)


def pretend_to_back_up(label=None):
    (path := backups.new_path(label or backups.site_label())).touch()
    backups.rotate()
    return path


def test_a_new_site_backs_up_at_doubling_intervals_and_then_daily(at, settings):
    assert not backups.is_due()
    join()
    made = []
    for hour in range(1, 130):
        at(hours=hour)
        if backups.is_due():
            pretend_to_back_up()
            made.append(hour)
    assert made == [1, 2, 4, 8, 16, 32, 56, 80, 104, 128]
    at(days=9)
    assert backups.is_due()
    settings.FREECELL_BACKUPS = False
    assert not backups.is_due()


def test_rotation_keeps_seven_days_and_four_weeks_and_what_is_not_its_own(at, folder):
    (mine := folder / "arena.gz").touch()
    lost_site, upgrade = pretend_to_back_up("site-00000000"), pretend_to_back_up("before-upgrade-9")
    for day in range(60):
        for hour in (0, 1):
            at(days=day, hours=hour)
            pretend_to_back_up()
        assert upgrade.exists() == (day < 28)
    kept = [one.made_at - START for one in backups.backups(backups.site_label())]
    last_of_day = [timedelta(days=day, hours=1) for day in [*range(59, 52, -1), 47, 40]]
    assert {*kept} == {*last_of_day, *(timedelta(days=day) for day in (59, 58, 57))}
    assert (mine.exists(), lost_site.exists()) == (True, True)


def test_a_good_backup_outlasts_six_later_ones_of_the_same_day(at):
    good = pretend_to_back_up()
    for minute in range(1, 8):
        assert good.exists()
        at(minutes=minute)
        pretend_to_back_up()
    assert not good.exists()


def test_only_a_new_and_empty_site_takes_other_backups_for_a_lost_site(at):
    assert backups.of_lost_sites() == []
    paths = []
    for minute, label in enumerate(["before-upgrade-9", "site-a", "site-a", "site-b"]):
        at(minutes=minute)
        paths.append(pretend_to_back_up(label))
        assert backups.of_lost_sites()[0].path == paths[-1]
    assert [one.path for one in backups.of_lost_sites()] == [paths[3], paths[2]]
    join()
    assert backups.of_lost_sites() == []
    pretend_to_back_up()
    Player.objects.all().delete()
    assert backups.of_lost_sites() == []


def test_a_backup_from_a_wrong_clock_does_not_put_off_the_next(at):
    join()
    at(days=900)
    pretend_to_back_up()
    at(days=5)
    assert backups.is_due()


def test_a_nearly_full_disk_is_left_to_the_games_and_no_backup_is_lost(at, folder, monkeypatch):
    join()
    back_up_and_rotate()
    [earlier] = folder.iterdir()
    at(hours=1)
    usage = shutil.disk_usage(folder)._replace(free=49 * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    with pytest.raises(BackupError, match="No space left on device"):
        back_up_and_rotate()
    assert ([*folder.iterdir()], is_backup(earlier)) == ([earlier], True)


def test_the_draft_of_a_killed_process_is_removed_and_a_failing_upgrade_keeps_one_copy(at, folder):
    assert back_up_before_migrating() is None
    join()
    (draft := folder / ".draft-1/backup").parent.mkdir()
    draft.touch()
    os.utime(draft, (0, 0))
    back_up_before_migrating()
    at(seconds=5)
    newest = back_up_before_migrating()
    assert [*folder.iterdir()] == [newest]


def test_a_backup_that_was_set_aside_is_queued_again_once():
    join()
    Job.objects.create(kind=backups.BACK_UP, due_at=None)
    for _ in range(2):
        queue_backup_if_due()
    assert Job.objects.get().due_at
