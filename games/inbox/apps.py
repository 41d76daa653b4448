from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "games.inbox"

    def ready(self) -> None:
        from games.activity.recording import recorded
        from games.clubs.membership import member_left
        from games.friends.blocks import blocked
        from games.inbox import announcements, delivering

        recorded.connect(delivering.deliver_or_queue)
        member_left.connect(delivering.take_back_club_news)
        blocked.connect(announcements.take_back_from_blocker)
