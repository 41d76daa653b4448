"""How an app says who is told of an activity, and in what words. It lists this as `NEWS`."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from games.activity.models import Activity
from games.competitions.models import Competition
from games.inbox.models import ItemKind
from games.infra.declarations import declared
from games.players.models import Player

Readers = Iterable[str] | Mapping[str, Mapping[str, Any]]
"""Players' ids, perhaps each with the parameters that are true of that player alone."""


class Told(NamedTuple):
    """An activity that is about to be worded for one reader."""

    activity: Activity
    reader: Player
    params: Mapping[str, Any]
    """The activity's and the reader's own."""
    competition: Competition | None
    """If the activity is about one, then the reader may see it."""

    @property
    def event(self) -> Competition:
        assert self.competition is not None
        return self.competition


class Line(NamedTuple):
    text: str
    """Plain text, in the active language."""
    path: str


class News(NamedTuple):
    activity_kind: str
    kind: ItemKind
    word: Callable[[Told], Line | None]
    """It returns `None` if there is no longer anything that this reader may be told."""
    readers: Callable[[Activity, Competition | None], Readers] = lambda activity, competition: ()
    """It is asked only about an activity that was recorded without its readers."""
    replaces_earlier: bool = False
    """An inbox keeps only the latest of its kind for each competition."""
    within: str | None = None
    """If set, it takes over from the usual one for this kind of competition, such as `league`, or
    for those that are `part of league`.
    """


def is_news(activity: Activity) -> bool:
    return any(kind == activity.kind for kind, _ in _declared())


def news_for(activity: Activity, competition: Competition | None) -> News | None:
    within = []
    if competition:
        within = [f"part of {competition.part_of.kind}"] if competition.part_of else []
        within.append(competition.kind)
    found = (_declared().get((activity.kind, one)) for one in (*within, None))
    return next(filter(None, found), None)


@cache
def _declared() -> dict[tuple[str, str | None], News]:
    return {(one.activity_kind, one.within): one for one in declared("activities", "NEWS")}
