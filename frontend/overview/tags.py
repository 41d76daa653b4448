"""The figures of the overview. Each is read only if the viewer may see it."""

import shutil
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django import template
from django.conf import settings
from django.db import connection
from django.db.models import Count, Min
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from frontend.overview.usage import usage
from games import backups
from games.clubs.webhooks import failing_clubs
from games.jobs.health import stalled_kind
from games.jobs.models import Job
from games.jobs.queue import set_aside
from games.outages.models import Outage
from games.players.models import MailFailure, Player
from games.site.models import PRODUCT_NAME, Page, SiteSettings
from games.solver.compiled import IS_COMPILED
from games.store.models import Quarantine
from leaderboards.moderation.models import Case

register = template.Library()
register.simple_tag(usage, name="site_usage")

_LISTED = 5
_OUTAGES_SINCE = timedelta(days=30)
_BACKUP_IS_LATE_AFTER = timedelta(hours=26)
_LITTLE_ROOM_BYTES = 10**9


@register.filter
def open_cases(moderator: Player) -> int:
    return Case.objects.filter(urgency__gt=0).exclude(player=moderator).count()


@register.simple_tag
def background_work() -> dict[str, Any]:
    due = Job.objects.filter(due_at__lte=timezone.now()).values("kind")
    return {
        "queues": due.annotate(length=Count("pk"), oldest=Min("due_at")).order_by("oldest"),
        "stalled": stalled_kind(),
        "set_aside": set_aside().count(),
        "damaged": Quarantine.objects.count(),
    }


@register.simple_tag
def failures() -> dict[str, Any]:
    outages = Outage.objects.filter(ended_at__gt=timezone.now() - _OUTAGES_SINCE)
    clubs = failing_clubs()
    return {
        "outage_count": outages.count(),
        "outages": [
            (one.began_at, _length_of(one)) for one in outages.order_by("-ended_at")[:_LISTED]
        ],
        "has_mail": bool(settings.EMAIL_HOST),
        "mail": MailFailure.objects.first() if settings.EMAIL_HOST else None,
        "club_count": clubs.count(),
        "clubs": clubs.order_by("name")[:_LISTED],
    }


def _length_of(outage: Outage) -> str:
    seconds = int((outage.ended_at - outage.began_at).total_seconds())
    if seconds < 120:
        return f"{seconds} second{pluralize(seconds)}"
    return timesince(outage.began_at, outage.ended_at)


@register.simple_tag
def backup_state() -> dict[str, Any]:
    last, folder = backups.latest(), settings.FREECELL_BACKUP_DIR
    jobs = Job.objects.filter(kind=backups.BACK_UP)
    return {
        "on": settings.FREECELL_BACKUPS,
        "folder": folder,
        "last": last,
        "is_late": last and last.made_at < timezone.now() - _BACKUP_IS_LATE_AFTER,
        "error": jobs.exclude(error="").values_list("error", flat=True).first(),
    }


@register.simple_tag
def installation() -> dict[str, Any]:
    folders = {"Backups’ disk": settings.FREECELL_BACKUP_DIR}
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            folders = {"Database’s disk": Path(connection.settings_dict["NAME"]).parent} | folders
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        [database_bytes] = cursor.fetchone()
    disks: dict[int, dict[str, Any]] = {}
    for name, folder in folders.items():
        if folder.is_dir():
            total, _, free = shutil.disk_usage(folder)
            disk = {"name": name, "total": total, "free": free, "low": free < _LITTLE_ROOM_BYTES}
            disks.setdefault(folder.stat().st_dev, disk)
    return {
        "version": version("freecell-arena"),
        "is_compiled": IS_COMPILED,
        "database": connection.display_name,
        "database_bytes": database_bytes,
        "disks": disks.values(),
    }


@register.simple_tag
def checklist() -> list[tuple[bool, str, str]]:
    """Whether each step is done, what it is, and where. It is empty once all are done."""
    site, form = SiteSettings.load(), reverse("admin:site_sitesettings_change", args=[1])
    has_page = Page.objects.exclude(text="").exists()
    steps = [
        (site.name != PRODUCT_NAME, "Name the site", form),
        (bool(site.contact), "Say how to contact you", form),
        (has_page, "Write a page about it, or its rules", reverse("admin:site_page_changelist")),
    ]
    if settings.FREECELL_BACKUPS:
        steps.append((bool(backups.latest()), "See that the first backup is made", "#backups"))
    return [] if all(done for done, *_ in steps) else steps
