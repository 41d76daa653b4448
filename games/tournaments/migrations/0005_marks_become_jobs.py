from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_queue_marks"),
    ]

    operations = [
        migrations.AlterField(
            "tournament",
            "series",
            models.ForeignKey(
                "tournaments.series", models.PROTECT, null=True, related_name="editions"
            ),
        ),
        migrations.RemoveIndex(
            model_name="entrant",
            name="stale_entrants",
        ),
        migrations.RemoveField(
            model_name="entrant",
            name="stale",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="announced",
        ),
    ]
