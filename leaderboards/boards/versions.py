"""The lock for writing leaderboards, and the version by which readers detect a change."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from games.infra.pubsub import Topic, hub
from leaderboards.boards.models import LeaderboardVersion
from leaderboards.moderation.models import Ruling


class ChangeCounts(NamedTuple):
    number: int | None
    rulings: int


@contextmanager
def writing_leaderboards() -> Iterator[None]:
    """A transaction that holds the lock, raises the version, and notifies readers on commit."""
    with transaction.atomic():
        while not LeaderboardVersion.objects.filter(pk=1).update(number=F("number") + 1):
            LeaderboardVersion.objects.get_or_create(pk=1)
        yield
        hub.publish_on_commit(Topic.LEADERBOARDS)


def leaderboards_version() -> ChangeCounts:
    number = LeaderboardVersion.objects.values_list("number", flat=True).first()
    return ChangeCounts(number, Ruling.objects.count())
