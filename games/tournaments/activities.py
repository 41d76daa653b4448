"""The reminder of a set's close, for those who have deals left."""

from django.db.models import Count, Q

from games.activity.models import Activity
from games.competitions.activities import CLOSING
from games.competitions.models import Competition
from games.inbox.events import audience, word_closing
from games.inbox.models import ItemKind
from games.inbox.news import News
from games.tournaments.models import Tournament


def with_deals_left(activity: Activity, competition: Competition | None) -> set[str]:
    assert isinstance(competition, Tournament)
    entrants = competition.entrants.annotate(started=Count("games"))
    done = entrants.filter(Q(removed=True) | Q(started__gte=competition.last_number))
    return audience(activity, competition) - set(done.values_list("player_id", flat=True))


NEWS = [News(CLOSING, ItemKind.EVENT_CLOSING, word_closing, with_deals_left)]
