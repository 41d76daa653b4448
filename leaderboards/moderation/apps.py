from django.apps import AppConfig
from django.db.migrations import Migration
from django.db.models.signals import post_migrate, pre_migrate

from games.store.triggers import append_only, drop, install

_FIXED_COLUMNS = (
    *("id", "action", "game_id", "daily_id", "competition_id", "target_type_id", "target_id"),
    *("reverses_id", "moderator_id", "reason", "made_at", "in_mid_game"),
)
_PASSES_TO_ACCOUNT = " AND ".join(
    [
        """EXISTS (
            SELECT 1 FROM players_adoption
            WHERE guest_id = OLD.player_id AND account_id = NEW.player_id
        )""",
        # Unlike "=", this is false and not null if only one side is null.
        *(
            f"COALESCE(OLD.{one} = NEW.{one}, OLD.{one} IS NULL AND NEW.{one} IS NULL)"
            for one in _FIXED_COLUMNS
        ),
    ]
)

OF_RULINGS = {
    "moderation_ruling": append_only(
        "ruling", "moderation_ruling", ["id"], changeable=_PASSES_TO_ACCOUNT
    ),
    "players_adoption": append_only("adoption", "players_adoption", ["guest_id"]),
}


class ModerationConfig(AppConfig):
    name = "leaderboards.moderation"

    def ready(self) -> None:
        from leaderboards.moderation.holds import hold_if_too_fast
        from leaderboards.moderation.moderators import make_group
        from leaderboards.results.game_results import recording_win

        recording_win.connect(hold_if_too_fast)
        pre_migrate.connect(_let_triggers_be_replaced, sender=self)
        post_migrate.connect(_keep_rulings_append_only, sender=self)
        post_migrate.connect(make_group)


def _let_triggers_be_replaced(using: str, plan: list[tuple[Migration, bool]], **_: object) -> None:
    """They name both tables' columns, so they are made anew after any migration of either."""
    if any(one.app_label in ("moderation", "players") for one, _backwards in plan):
        drop(using, OF_RULINGS)


def _keep_rulings_append_only(using: str, **_: object) -> None:
    install(using, OF_RULINGS)
