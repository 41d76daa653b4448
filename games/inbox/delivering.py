"""Putting an activity in its readers' inboxes, and keeping those small."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from games.activity.models import Activity
from games.clubs.models import Club
from games.competitions.models import Competition
from games.inbox import mail
from games.inbox.models import Item
from games.inbox.news import News, Readers, is_news, news_for
from games.infra.background import short_transaction
from games.infra.pubsub import Topic, hub
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.players.models import Player

DELIVER = "deliver_activity"
"""Its key is the activity's id."""

MAX_ITEMS = 100
# Shorter than an activity's life, so that deleting one does not delete thousands of items at once.
KEPT_FOR = timedelta(days=60)

_READERS_PER_TRANSACTION = 100
_ROWS_PER_DELETE = 500
_MOST_NOTIFIED_SINGLY = 10


def deliver_or_queue(activity: Activity, readers: Collection[str] | None, **_: object) -> None:
    if readers is not None:
        _deliver(activity, readers)
    elif is_news(activity):
        enqueue(DELIVER, str(activity.pk))


def deliver(work: Work) -> None:
    for activity in Activity.objects.filter(pk=work.key):
        _deliver(activity)


def take_back_club_news(club: Club, player: Player, **_: object) -> None:
    """A former member's count of unread items must not include any that they cannot see."""
    of_club = Competition.objects.filter(club=club).values("pk")
    if club.hidden:
        take_back(player.inbox.filter(activity__competition_id__in=of_club))
    take_back(player.inbox.filter(activity__announcement__club=club))


def take_back(items: QuerySet[Item]) -> None:
    player_ids = set(items.filter(read=False).values_list("player_id", flat=True))
    items.delete()
    notify(player_ids)


def notify(player_ids: Collection[str]) -> None:
    for key in player_ids if len(player_ids) <= _MOST_NOTIFIED_SINGLY else [""]:
        hub.publish_on_commit(Topic.INBOX, key)


def forget_old_items() -> bool:
    """Delete one batch, and return whether more may be waiting."""
    old = Item.objects.filter(activity__happened_at__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("pk", flat=True)[:_ROWS_PER_DELETE]):
        with short_transaction():
            Item.objects.filter(pk__in=ids).delete()
    return len(ids) == _ROWS_PER_DELETE


def _deliver(activity: Activity, readers: Readers | None = None) -> None:
    """A few readers at a time, so that moves never wait long. A second run tells nobody twice."""
    found = Competition.objects.filter(pk=activity.competition_id).first()
    competition = found and found.specific
    is_gone = activity.competition_id and (competition is None or competition.closed)
    if is_gone or (news := news_for(activity, competition)) is None:
        return
    readers = news.readers(activity, competition) if readers is None else readers
    own = readers if isinstance(readers, Mapping) else {one: {} for one in readers}
    ids = sorted(own)
    for start in range(0, len(ids), _READERS_PER_TRANSACTION):
        batch = ids[start : start + _READERS_PER_TRANSACTION]
        _deliver_batch(activity, news, {one: own[one] for one in batch})
    notify(ids)


def _deliver_batch(
    activity: Activity, news: News, readers: Mapping[str, Mapping[str, Any]]
) -> None:
    players = Player.objects.filter(pk__in=readers, erased=False).exclude(inbox__activity=activity)
    ids = list(players.values_list("pk", flat=True))
    theirs = Item.objects.filter(player__in=ids)
    age = Window(RowNumber(), partition_by=F("player"), order_by="-activity_id")
    outdated = list(
        theirs.annotate(age=age).filter(age__gte=MAX_ITEMS).values_list("pk", flat=True)
    )
    if news.replaces_earlier:
        alike = Activity.objects.filter(kind=activity.kind, competition_id=activity.competition_id)
        outdated += theirs.filter(activity__in=alike).values_list("pk", flat=True)
    items = [Item(player_id=one, activity=activity, params=readers[one]) for one in ids]
    mailed = mail.those_who_chose(news.kind, ids)
    with short_transaction():
        Item.objects.filter(pk__in=outdated).delete()
        Item.objects.bulk_create(items, ignore_conflicts=True)
        enqueue(mail.MAIL_ITEM, *mailed, detail=str(activity.pk))
