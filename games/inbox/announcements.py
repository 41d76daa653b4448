"""An organiser's message to all members of their club."""

import re
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.activity.models import Activity
from games.activity.recording import record
from games.clubs.models import Club
from games.clubs.organising import lock_for
from games.clubs.titles import clean_announcement
from games.competitions.models import Competition
from games.inbox.delivering import take_back
from games.inbox.models import Announcement
from games.inbox.news import Line, Told
from games.players.models import Player
from games.players.words import refuse_blocked_words
from games.refusal import Refusal, gettext_noop

ANNOUNCED = "announcement"
"""The kind of activity."""

MAX_PER_DAY = 5


@transaction.atomic
def announce(club: Club, organiser: Player, typed: str) -> Announcement:
    lock_for(club, organiser)
    refuse_blocked_words(text := clean_announcement(typed))
    # Those that were deleted count too, since their mail has gone out.
    recent = club.activities.filter(
        kind=ANNOUNCED, happened_at__gt=timezone.now() - timedelta(days=1)
    )
    # A second press of the button must not tell everyone twice.
    if same := club.announcements.filter(activity__in=recent, author=organiser, text=text).first():
        return same
    if recent.count() >= MAX_PER_DAY:
        raise Refusal(
            "too_many",
            gettext_noop("A club can make at most %(max)d announcements in 24 hours"),
            max=MAX_PER_DAY,
        )
    activity = record(ANNOUNCED, club_id=club.id)
    return club.announcements.create(activity=activity, author=organiser, text=text)


@transaction.atomic
def delete(club: Club, organiser: Player, announcement_id: str) -> None:
    """Doing it twice changes nothing."""
    lock_for(club, organiser)
    if not re.fullmatch("[0-9]{1,18}", announcement_id):
        raise Refusal("not_found", gettext_noop("There is no such announcement"))
    for found in club.announcements.filter(pk=int(announcement_id)):
        take_back(found.activity.items.all())
        found.delete()


def shown_to(member: Player) -> QuerySet[Announcement]:
    """Those of the player's clubs, the latest first."""
    own = Announcement.objects.filter(
        club__in=member.memberships.values("club"), club__closed=False, author__suspended=False
    )
    unblocked = own.exclude(author__in=member.blocks.values("blocked"))
    return unblocked.select_related("author", "club").order_by("-pk")


def readers(activity: Activity, competition: Competition | None) -> list[str]:
    if (found := Announcement.objects.filter(pk=activity.pk).first()) is None:
        return []
    others = found.club.memberships.exclude(player=found.author_id)
    willing = others.exclude(player__in=found.author.blocked_by.values("player"))
    return list(willing.values_list("player_id", flat=True))


def word(told: Told) -> Line | None:
    if (found := shown_to(told.reader).filter(pk=told.activity.pk).first()) is None:
        return None
    names = {"name": found.author.display_name, "club": found.club.name}
    heading = _("%(name)s writes to %(club)s:") % names
    return Line(f"{heading}\n{found.text}", reverse("club-announcements", args=[found.club_id]))


def take_back_from_blocker(player: Player, other: Player, **_: object) -> None:
    take_back(player.inbox.filter(activity__announcement__author=other))
