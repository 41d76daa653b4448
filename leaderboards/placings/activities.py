from functools import partial

from django.utils.translation import gettext as _

from games.activity.models import Activity
from games.activity.wording import Notice, Wording, place_lines
from games.competitions.activities import notice_about
from games.inbox.events import audience
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told
from leaderboards.placings.placing import CORRECTED, FINISHED


def _with_podium(news: str, activity: Activity) -> Notice | None:
    podium = place_lines(activity.params["places"]) or ["Nobody won."]
    note = (
        [] if activity.params["final"] else ["A win is waiting for review, so this is provisional."]
    )
    return notice_about(activity, news, *podium, *note)


def with_own_place(told: Told, place: str = "") -> Line:
    """It gives the place that the reader has now, which a ruling may have changed since.

    `place` is a sentence to give instead.
    """
    event, was_corrected = told.event, told.activity.kind == CORRECTED
    news = _("%(event)s has a corrected result.") if was_corrected else _("%(event)s has finished.")
    sentences = [news % {"event": event.title}]
    for placing in event.placings.filter(player=told.reader):
        own = _("Your place is %(rank)d of %(total)d.")
        sentences.append(place or own % {"rank": placing.rank, "total": placing.out_of})
        if not placing.final:
            sentences.append(_("A win is waiting for review, so this may change."))
    return Line(" ".join(sentences), event.get_absolute_url())


NEWS = [
    News(FINISHED, ItemKind.EVENT_FINISHED, with_own_place, audience),
    News(CORRECTED, ItemKind.EVENT_FINISHED, with_own_place, audience, replaces_earlier=True),
]
WORDINGS = [
    Wording(FINISHED, partial(_with_podium, "has finished.")),
    Wording(CORRECTED, partial(_with_podium, "has a corrected result.")),
]
