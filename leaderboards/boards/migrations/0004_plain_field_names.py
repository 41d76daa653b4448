"""Renames fields only in Django's state, so that an upgrade rebuilds no table or index."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("standings", "0003_plain_names")]

    operations = [
        migrations.AlterModelOptions("daysummary", {"verbose_name_plural": "day summaries"}),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("entry", "one_entry_each"),
                migrations.RemoveIndex("entry", "ranks"),
                migrations.RemoveIndex("entry", "lapsing"),
                migrations.RenameField("entry", "board", "leaderboard"),
                migrations.RenameField("entry", "figure", "value"),
                migrations.RenameField("entry", "lapses_at", "expires_at"),
                migrations.AlterField(
                    "entry", "leaderboard", models.CharField(db_column="board", max_length=40)
                ),
                migrations.AlterField(
                    "entry",
                    "value",
                    models.BigIntegerField(
                        db_column="figure", help_text="What it is ranked by: time, points, length."
                    ),
                ),
                migrations.AlterField(
                    "entry", "expires_at", models.DateTimeField(db_column="lapses_at", null=True)
                ),
                migrations.AlterField(
                    "entry",
                    "games",
                    models.PositiveIntegerField(
                        default=1, help_text="How many games the value covers."
                    ),
                ),
                migrations.AddConstraint(
                    "entry",
                    models.UniqueConstraint(
                        fields=("player", "leaderboard"), name="one_entry_each"
                    ),
                ),
                migrations.AddIndex(
                    "entry", models.Index(fields=["leaderboard", "key", "account"], name="ranks")
                ),
                migrations.AddIndex(
                    "entry",
                    models.Index(
                        fields=["expires_at"],
                        condition=models.Q(expires_at__isnull=False),
                        name="lapsing",
                    ),
                ),
            ]
        ),
    ]
