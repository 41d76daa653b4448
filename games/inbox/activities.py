from games.competitions import activities as of_events
from games.inbox import announcements, events
from games.inbox.events import audience
from games.inbox.models import Kind
from games.inbox.news import News

NEWS = [
    News(of_events.OPEN_TO_JOIN, Kind.EVENT_OPENS, events.word_open_to_join, audience),
    News(of_events.OPENED, Kind.EVENT_OPENS, events.word_opened, audience),
    News(of_events.MOVED, Kind.EVENT_CHANGED, events.word_moved, audience, replaces_earlier=True),
    News(of_events.CANCELLED, Kind.EVENT_CHANGED, events.word_cancelled, audience),
    News(of_events.CANCELLED_UNOPENED, Kind.EVENT_CHANGED, events.word_cancelled, audience),
    News(of_events.REMOVED, Kind.EVENT_CHANGED, events.word_removed, replaces_earlier=True),
    News(announcements.ANNOUNCED, Kind.ANNOUNCEMENT, announcements.word, announcements.readers),
]
