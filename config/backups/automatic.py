"""The backups that nobody has to ask for: one each day, and one before any migration."""

import shutil
import time
from datetime import timedelta
from pathlib import Path

from django.contrib.auth import get_user_model
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config.backups import BackupError
from config.backups.writing import DRAFT_PREFIX, save_backup
from games import backups

# The database is usually on the same disk, and games need room more than backups do.
_KEEP_FREE_BYTES = 50 * 10**6
_DRAFT_ABANDONED_AFTER_S = 600
_SAME_UPGRADE_WITHIN = timedelta(hours=1)


def back_up_and_rotate() -> None:
    _save(backups.site_label())
    backups.rotate()


def back_up_before_migrating() -> Path | None:
    """None if there are no players to lose."""
    if (players := get_user_model()._meta.db_table) not in connection.introspection.table_names():
        return None
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {players} LIMIT 1")
        if cursor.fetchone() is None:
            return None
    label = f"{backups.BEFORE_UPGRADE}-{len(MigrationRecorder(connection).applied_migrations())}"
    path = _save(label)
    # A migration that fails at each restart would otherwise fill the disk with copies.
    for earlier in backups.backups(label):
        is_recent = earlier.made_at > timezone.now() - _SAME_UPGRADE_WITHIN
        if earlier.label == label and is_recent and earlier.path != path:
            earlier.path.unlink(missing_ok=True)
    return path


def _save(label: str) -> Path:
    path = backups.new_path(label)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _remove_abandoned_drafts(path.parent)
        save_backup(path, keep_free=_KEEP_FREE_BYTES)
    except OSError as error:
        raise BackupError(f"Cannot write a backup to {path.parent}: {error.strerror}") from None
    return path


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{DRAFT_PREFIX}*/*"):
        if draft.stat().st_mtime < time.time() - _DRAFT_ABANDONED_AFTER_S:
            shutil.rmtree(draft.parent)
