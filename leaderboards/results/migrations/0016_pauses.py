from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0015_typical_time_indexes"),
        ("store", "0015_pauses"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="result",
            name="player_statistics",
        ),
        migrations.AddField(
            model_name="result",
            name="paused",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=[
                    "player",
                    "kind",
                    "variant",
                    "deal_difficulty",
                    "status",
                    "hinted",
                    "day",
                    "moves",
                    "time_ms",
                    "par",
                    "finished_at",
                    "deal",
                    "game",
                    "paused",
                ],
                name="player_statistics",
            ),
        ),
    ]
