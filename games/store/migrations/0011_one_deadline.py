"""Keep a fixed deadline only on its game. The snapshot's copy could go out of date."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def forget_copies(apps: Any, schema_editor: Any) -> None:
    snapshots = apps.get_model("store", "Snapshot").objects
    snapshots.filter(game__fixed_deadline__isnull=False).update(idle_deadline=None)
    if schema_editor.connection.vendor == "postgresql":
        # It builds no index on a table whose deferred constraints are still to be checked.
        schema_editor.connection.check_constraints()


def restore_copies(apps: Any, schema_editor: Any) -> None:
    game = apps.get_model("store", "Game").objects.filter(pk=OuterRef("game"))
    snapshots = apps.get_model("store", "Snapshot").objects.filter(idle_deadline=None)
    snapshots.update(idle_deadline=Subquery(game.values("fixed_deadline")))
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("store", "0010_quarantine")]

    operations = [
        migrations.RemoveIndex("snapshot", "store_snaps_status_279b61_idx"),
        migrations.RenameField("snapshot", "deadline", "idle_deadline"),
        migrations.AlterField(
            "snapshot",
            "idle_deadline",
            models.DateTimeField(
                null=True, help_text="When it expires with no move. Null if its deadline is fixed."
            ),
        ),
        migrations.RunPython(forget_copies, restore_copies),
        migrations.AddIndex(
            "snapshot",
            models.Index(fields=["status", "idle_deadline", "last_event_at"], name="by_deadline"),
        ),
    ]
