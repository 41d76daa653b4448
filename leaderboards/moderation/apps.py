from django.apps import AppConfig
from django.db.models.signals import post_migrate

from games.store.triggers import append_only, install

OF_RULINGS = {"moderation_ruling": append_only("ruling", "moderation_ruling", ["id"])}


class ModerationConfig(AppConfig):
    name = "leaderboards.moderation"

    def ready(self) -> None:
        from leaderboards.moderation.holds import hold_if_too_fast
        from leaderboards.moderation.moderators import make_group
        from leaderboards.results.game_results import recording_win

        recording_win.connect(hold_if_too_fast)
        post_migrate.connect(_keep_rulings_append_only, sender=self)
        post_migrate.connect(make_group)


def _keep_rulings_append_only(using: str, **_: object) -> None:
    install(using, OF_RULINGS)
