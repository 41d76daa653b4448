from django.urls import reverse
from django.utils.translation import gettext as _

from games.clubs.membership import is_member
from games.clubs.models import Club
from games.clubs.organising import MEMBER_CHANGED, MemberAction
from games.competitions import activities as of_events
from games.inbox import announcements, events
from games.inbox.events import audience
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told


def _member_changed(told: Told) -> Line | None:
    if (club := Club.objects.filter(pk=told.params["club"], closed=False).first()) is None:
        return None
    if told.params["action"] == MemberAction.MAKE_OWNER:
        text, path = _("You are now the owner of %(club)s."), reverse("club", args=[club.id])
        return Line(text % {"club": club.name}, path) if is_member(club, told.reader) else None
    # A former member may no longer see a private club, whose name can change.
    if club.private and not is_member(club, told.reader):
        return Line(
            _("The organisers of a private club have removed you from it."), reverse("clubs")
        )
    if told.params["action"] == MemberAction.BAN:
        text = _("The organisers of %(club)s have banned you.")
    else:
        text = _("The organisers of %(club)s have removed you.")
    return Line(text % {"club": club.name}, reverse("clubs"))


NEWS = [
    News(of_events.OPEN_TO_JOIN, ItemKind.EVENT_OPENS, events.word_open_to_join, audience),
    News(of_events.OPENED, ItemKind.EVENT_OPENS, events.word_opened, audience),
    News(
        of_events.MOVED, ItemKind.EVENT_CHANGED, events.word_moved, audience, replaces_earlier=True
    ),
    News(of_events.CANCELLED, ItemKind.EVENT_CHANGED, events.word_cancelled, audience),
    News(of_events.CANCELLED_UNOPENED, ItemKind.EVENT_CHANGED, events.word_cancelled, audience),
    News(of_events.REMOVED, ItemKind.EVENT_CHANGED, events.word_removed, replaces_earlier=True),
    News(MEMBER_CHANGED, ItemKind.EVENT_CHANGED, _member_changed),
    News(announcements.ANNOUNCED, ItemKind.ANNOUNCEMENT, announcements.word, announcements.readers),
]
