import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.exceptions import IrreversibleError


def drop_old_triggers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """They refuse every delete. The new ones are installed once the migrations have run."""
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP FUNCTION IF EXISTS refuse_event_change, refuse_ruling_change CASCADE")


def refuse_to_lose_logs(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if apps.get_model("store", "PackedLog").objects.exists():
        raise IrreversibleError("Going back would lose the packed logs. Restore a backup instead.")


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0011_one_deadline"),
    ]

    operations = [
        migrations.CreateModel(
            name="PackedLog",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="packed_log",
                        serialize=False,
                        to="store.game",
                    ),
                ),
                ("last_seq", models.PositiveIntegerField()),
                ("last_hash", models.CharField(max_length=64)),
                ("data", models.BinaryField(help_text="As `games/store/packing.py` describes.")),
            ],
        ),
        migrations.RunPython(drop_old_triggers, refuse_to_lose_logs),
    ]
