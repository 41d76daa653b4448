"""Renames fields only in Django's state: renaming a column can rebuild a large table."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("results", "0007_plain_names")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("result", "too_quick", "too_fast"),
                migrations.AlterField(
                    "result",
                    "too_fast",
                    models.BooleanField(
                        db_column="too_quick",
                        default=False,
                        help_text="It is held until a moderator clears it.",
                    ),
                ),
                migrations.RenameField("result", "settled_at", "recorded_at"),
                migrations.AlterField(
                    "result",
                    "recorded_at",
                    models.DateTimeField(auto_now=True, db_column="settled_at", db_index=True),
                ),
                migrations.RenameField("finish", "pace", "progress"),
                migrations.AlterField(
                    "finish",
                    "progress",
                    models.JSONField(
                        db_column="pace",
                        help_text="Cards home over time, as pairs of ms and count.",
                    ),
                ),
            ]
        )
    ]
