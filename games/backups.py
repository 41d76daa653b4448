"""The folder of automatic backups: what is in it, when the next is due, and which ones can go.

A file's name says when and why it was made. `config.backups` writes and restores the files.
"""

import re
from collections.abc import Callable, Hashable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from games.players.models import Player
from games.signing.keys import site_signer

BACK_UP = "back-up"
"""The kind of job. With the detail `EVEN_IF_NOT_DUE`, an admin has asked for it."""
EVEN_IF_NOT_DUE = "now"
NEWEST_KEPT, DAYS_KEPT, WEEKS_KEPT = 7, 7, 4
BEFORE_UPGRADE = "before-upgrade"

_SHORTEST_GAP, _LONGEST_GAP = timedelta(minutes=1), timedelta(days=1)
_UPGRADES_KEPT_FOR = timedelta(weeks=WEEKS_KEPT)
_TIME = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)-([a-z0-9-]+)\.gz")


class Backup(NamedTuple):
    made_at: datetime
    label: str
    path: Path

    @property
    def size(self) -> int:
        return self.path.stat().st_size


def site_label() -> str:
    """A site that starts empty by mistake gets another, and so leaves the real backups alone."""
    return f"site-{site_signer().public_key[:8]}"


def new_path(label: str) -> Path:
    return settings.FREECELL_BACKUP_DIR / f"{timezone.now():{_TIME}}-{label}.gz"


def backups(label: str = "") -> list[Backup]:
    """Those whose label starts like this, the newest first."""
    paths = settings.FREECELL_BACKUP_DIR.glob(f"*Z-{label}*.gz")
    found = [
        Backup(datetime.strptime(name[1], _TIME).replace(tzinfo=UTC), name[2], path)
        for path in paths
        if (name := _NAME.fullmatch(path.name))
    ]
    return sorted(found, reverse=True)


def latest() -> Backup | None:
    """A time in the future is left from a wrong clock, and must not put off the next backup."""
    return next((one for one in backups(site_label()) if one.made_at <= timezone.now()), None)


def of_lost_sites() -> list[Backup]:
    """If this site is new and empty, the newest backup of each site that was here before it.

    A site whose players have all gone is not new, and has backups of its own to show that.
    """
    if not (found := backups()) or Player.objects.exists() or backups(site_label()):
        return []
    # One from before an upgrade does not name its site, so it counts only if it is the newest.
    newest = _newest_of_each(found, lambda one: one.label)
    return [one for one in newest if one == found[0] or not one.label.startswith(BEFORE_UPGRADE)]


def is_due() -> bool:
    """Once a day. In its first days, also whenever the site has become twice as old."""
    if not (settings.FREECELL_BACKUPS and Player.objects.exists()):
        return False
    if (last := latest()) is None or (gap := timezone.now() - last.made_at) >= _LONGEST_GAP:
        return True
    older_players = Player.objects.filter(date_joined__lt=last.made_at - gap)
    return gap >= _SHORTEST_GAP and not older_players.exists()


def rotate() -> None:
    """Days and weeks with no backup are not counted, so a site that was down loses none."""
    now = timezone.now()
    own = [one for one in backups(site_label()) if one.made_at <= now]
    # A backup made just after a mistake must not replace the good one of the same day.
    kept = own[:NEWEST_KEPT]
    kept += _newest_of_each(own, lambda one: one.made_at.date())[:DAYS_KEPT]
    kept += _newest_of_each(own, lambda one: one.made_at.isocalendar()[:2])[:WEEKS_KEPT]
    expired = [one for one in backups(BEFORE_UPGRADE) if one.made_at < now - _UPGRADES_KEPT_FOR]
    for backup in {*own, *expired} - {*kept}:
        backup.path.unlink(missing_ok=True)


def _newest_of_each(newest_first: list[Backup], of: Callable[[Backup], Hashable]) -> list[Backup]:
    newest: dict[Hashable, Backup] = {}
    for backup in newest_first:
        newest.setdefault(of(backup), backup)
    return [*newest.values()]
