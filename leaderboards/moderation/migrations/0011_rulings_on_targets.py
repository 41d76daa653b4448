"""Makes a ruling of each renaming and closing of a club, a series or a competition that stands.

The columns say which stand, and the admin's history says who made them, when and why.
"""

from typing import Any

from django.db import migrations
from django.db.models import Q


def store_rulings(apps: Any, _: object) -> None:
    for model in apps.get_models():
        if any(field.name == "moderator_reason" for field in model._meta.local_fields):
            untouched = Q(closed=False, former_name="", moderator_reason="")
            for row in model.objects.exclude(untouched):
                _store_rulings_on(apps, row)


def _store_rulings_on(apps: Any, row: Any) -> None:
    history = apps.get_model("admin.LogEntry").objects.filter(object_id=row.pk).order_by("id")
    shown_reason = ""
    if row.former_name:
        entry = history.filter(change_message__startswith="Rename: ").last()
        ruling = _store(apps, row, "rename", entry)
        apps.get_model("moderation.Renaming").objects.create(
            ruling=ruling, former=row.former_name, given=row.name
        )
        shown_reason = ruling.reason
    entry = history.filter(change_message__regex="^(Close|Reopen): ").last()
    closing = entry if entry and entry.change_message.startswith("Close") else None
    # A club also closes when its last member leaves.
    is_abandoned = hasattr(row, "memberships") and not row.memberships.exists()
    if row.closed and (closing or not is_abandoned):
        shown_reason = _store(apps, row, "close", closing).reason
    type(row).objects.filter(pk=row.pk).update(moderator_reason=shown_reason)


def _store(apps: Any, row: Any, action: str, entry: Any) -> Any:
    target_type, _ = apps.get_model("contenttypes.ContentType").objects.get_or_create(
        app_label=row._meta.app_label, model=row._meta.model_name
    )
    ruling = apps.get_model("moderation.Ruling")(
        action=action, target_type=target_type, target_id=row.pk, reason=row.moderator_reason
    )
    if entry:
        ruling.moderator_id, ruling.made_at = entry.user_id, entry.action_time
        ruling.reason = entry.change_message.partition(": ")[2]
    ruling.save()
    return ruling


class Migration(migrations.Migration):
    # A feature that has such rows to carry over names this migration in a `run_before`.
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("competitions", "0001_initial"),
        ("moderation", "0010_targets"),
    ]

    operations = [migrations.RunPython(store_rulings, migrations.RunPython.noop)]
