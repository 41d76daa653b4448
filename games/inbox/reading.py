"""Reading an inbox. Each item is worded now, so it shows only what its reader may see now."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, QuerySet

from games.competitions.access import visible_among
from games.inbox.models import Item, ItemKind
from games.inbox.news import Told, news_for
from games.infra.pubsub import Topic, hub
from games.players.models import Player


class Worded(NamedTuple):
    id: int
    kind: ItemKind
    at: datetime
    text: str
    path: str
    read: bool


def inbox_of(player: Player, limit: int | None = None) -> list[Worded]:
    """The latest first."""
    return list(worded(player, player.inbox.order_by("-activity_id")[:limit]))


def worded(player: Player, items: QuerySet[Item]) -> Iterator[Worded]:
    loaded = list(items.select_related("activity"))
    competitions = visible_among(player, {one.activity.competition_id for one in loaded} - {""})
    for item in loaded:
        activity = item.activity
        competition = competitions.get(activity.competition_id)
        if activity.competition_id and (competition is None or competition.closed):
            continue
        news = news_for(activity, competition)
        told = Told(activity, player, activity.params | item.params, competition)
        if news and (line := news.word(told)):
            yield Worded(item.pk, news.kind, activity.happened_at, *line, item.read)


def mark_read(player: Player, ids: Collection[int] | None = None) -> None:
    """With `ids`, an item that has arrived since those were read stays unread."""
    unread = player.inbox.filter(read=False)
    if (unread if ids is None else unread.filter(pk__in=ids)).update(read=True):
        hub.publish_on_commit(Topic.INBOX, player.id)


def unread_ids(player: Player) -> list[int]:
    return list(player.inbox.filter(read=False).values_list("pk", flat=True))


def unread_counts(player_ids: Collection[str]) -> dict[str, int]:
    unread = Item.objects.filter(player__in=player_ids, read=False)
    return dict.fromkeys(player_ids, 0) | dict(unread.values_list("player").annotate(Count("pk")))
