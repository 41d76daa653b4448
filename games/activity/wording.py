"""Putting an activity into words, with the names that its players have now."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import pgettext

from games.activity.models import Activity
from games.infra.declarations import declared
from games.players.models import Player

_MOST_PLACES = 10


class Notice(NamedTuple):
    """All of it is plain text, which a channel must escape."""

    lines: Sequence[str]
    path: str = ""
    """The page that it links to."""


class Wording(NamedTuple):
    kind: str
    word: Callable[[Activity], Notice | None]
    """It returns `None` if there is no longer anything to tell."""


def has_wording(activity: Activity) -> bool:
    return activity.kind in dict(declared("activities", "WORDINGS"))


def notice_of(activity: Activity) -> Notice | None:
    """Raises `KeyError` if no app words the kind."""
    return dict(declared("activities", "WORDINGS"))[activity.kind](activity)  # type: ignore[no-any-return]


def place_lines(places: Sequence[Sequence[int | str]]) -> list[str]:
    """A line for each rank and player's id. Further items of a place are put after the name."""
    shown = places[:_MOST_PLACES]
    players = Player.objects.in_bulk([player_id for _, player_id, *_ in shown])
    lines = [
        ", ".join([f"{rank}. {players[player_id].display_name}", *map(str, more)])
        for rank, player_id, *more in shown
        if player_id in players
    ]
    return lines if shown == places else [*lines, "…"]


def time_text(instant: datetime) -> str:
    """For a notice, which has readers in any zone: in the site's, which it names."""
    local = timezone.localtime(instant, timezone.get_default_timezone())
    return f"{local.day} {local:%B, %H:%M %Z}"


def time_of(instant: datetime) -> str:
    """The same, but shorter and in the reader's language."""
    # Translators: A date format of Django, which gives "26 Dec, 18:30 CET".
    return date_format(timezone.localtime(instant), pgettext("date format", "j M, H:i T"))
