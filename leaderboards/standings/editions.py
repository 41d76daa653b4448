"""Writing to the boards, one process at a time, and telling that they have changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from games.live.hub import Topic, hub
from leaderboards.moderation.models import Ruling
from leaderboards.standings.models import Edition


class BoardsVersion(NamedTuple):
    edition: int | None
    rulings: int


@contextmanager
def new_edition() -> Iterator[None]:
    with transaction.atomic():
        while not Edition.objects.filter(pk=1).update(number=F("number") + 1):
            Edition.objects.get_or_create(pk=1)
        yield
        transaction.on_commit(partial(hub.announce, Topic.BOARDS))


def boards_version() -> BoardsVersion:
    edition = Edition.objects.values_list("number", flat=True).first()
    return BoardsVersion(edition, Ruling.objects.count())
