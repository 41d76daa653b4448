from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0013_without_marks"),
        ("moderation", "0009_holds_as_rulings"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="result",
            name="player_statistics",
        ),
        migrations.RemoveField(
            model_name="result",
            name="review_pace",
        ),
        migrations.RemoveField(
            model_name="result",
            name="too_fast",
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
                ],
                name="player_statistics",
            ),
        ),
    ]
