from games.competitions import activities as of_events
from games.inbox import announcements, events
from games.inbox.events import audience
from games.inbox.models import ItemKind
from games.inbox.news import News

NEWS = [
    News(of_events.OPEN_TO_JOIN, ItemKind.EVENT_OPENS, events.word_open_to_join, audience),
    News(of_events.OPENED, ItemKind.EVENT_OPENS, events.word_opened, audience),
    News(
        of_events.MOVED, ItemKind.EVENT_CHANGED, events.word_moved, audience, replaces_earlier=True
    ),
    News(of_events.CANCELLED, ItemKind.EVENT_CHANGED, events.word_cancelled, audience),
    News(of_events.CANCELLED_UNOPENED, ItemKind.EVENT_CHANGED, events.word_cancelled, audience),
    News(of_events.REMOVED, ItemKind.EVENT_CHANGED, events.word_removed, replaces_earlier=True),
    News(announcements.ANNOUNCED, ItemKind.ANNOUNCEMENT, announcements.word, announcements.readers),
]
