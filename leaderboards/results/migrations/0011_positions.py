from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("results", "0010_new_results")]

    operations = [
        migrations.RemoveIndex("result", "player_statistics"),
        migrations.AlterField(
            "result",
            "deal",
            models.BigIntegerField(help_text="Null for a game from a position.", null=True),
        ),
        migrations.AddIndex(
            "result",
            models.Index(
                fields=[
                    *("player", "kind", "variant", "deal_difficulty", "status", "hinted"),
                    *("too_fast", "day", "moves", "time_ms", "par", "finished_at", "deal", "game"),
                ],
                name="player_statistics",
            ),
        ),
    ]
