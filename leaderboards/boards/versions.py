"""Each leaderboard's version, by which caches and open pages detect a change."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from games.infra.pubsub import Topic, hub
from games.players.ids import new_id
from leaderboards.boards.models import LeaderboardVersion
from leaderboards.moderation.effects import moderators_rulings


class SiteVersion(NamedTuple):
    changed_at: datetime | None
    rulings: int


def mark_changed(keys: Iterable[str]) -> None:
    """Give these leaderboards new versions, and notify readers on commit.

    Call it last in a transaction, because other writers of the same leaderboards wait for the rows.
    """
    version, now = new_id(), timezone.now()
    # Writers that lock rows in the same order cannot deadlock.
    if rows := [LeaderboardVersion(key, version, now) for key in sorted(set(keys))]:
        LeaderboardVersion.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["leaderboard"],
            update_fields=["version", "changed_at"],
        )
        hub.publish_on_commit(Topic.LEADERBOARDS)


def versions_of(keys: Iterable[str]) -> dict[str, str]:
    """A leaderboard that has never changed is left out."""
    rows = LeaderboardVersion.objects.filter(leaderboard__in=keys)
    return dict(rows.values_list("leaderboard", "version"))


def leaderboards_version() -> SiteVersion:
    """It changes with any leaderboard, and with any moderator's ruling."""
    latest = LeaderboardVersion.objects.aggregate(at=Max("changed_at"))["at"]
    return SiteVersion(latest, moderators_rulings().count())
