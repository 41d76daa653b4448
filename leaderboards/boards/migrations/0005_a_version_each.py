from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("standings", "0004_plain_field_names")]

    operations = [
        migrations.DeleteModel("LeaderboardVersion"),
        migrations.CreateModel(
            "LeaderboardVersion",
            [
                ("leaderboard", models.CharField(max_length=80, primary_key=True, serialize=False)),
                (
                    "version",
                    models.CharField(
                        help_text="Random, so that a restored backup cannot repeat one.",
                        max_length=16,
                    ),
                ),
                ("changed_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AlterField(
            "entry", "leaderboard", models.CharField(db_column="board", max_length=80)
        ),
        migrations.AddField(
            "daysummary",
            "stale_mark",
            models.CharField(
                db_default="",
                default="",
                help_text="Random, and new each time that it is made stale.",
                max_length=16,
            ),
        ),
    ]
