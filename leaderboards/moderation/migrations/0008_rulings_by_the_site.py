from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("moderation", "0007_flag_params")]

    operations = [
        migrations.AlterField(
            "ruling",
            "action",
            models.CharField(
                choices=[
                    ("hold", "Hold for review"),
                    ("clear", "Clear"),
                    ("strike", "Strike the result"),
                    ("unrank", "Remove from the leaderboards"),
                    ("rename", "Rename"),
                    ("suspend", "Suspend"),
                    ("void", "Void the daily"),
                    ("uphold", "Reject the appeal"),
                    ("reverse", "Reverse"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            "ruling",
            "moderator",
            models.ForeignKey(
                "players.player",
                models.PROTECT,
                null=True,
                related_name="+",
                help_text="None for the site itself.",
            ),
        ),
        migrations.AlterField(
            "ruling",
            "reason",
            models.TextField(blank=True, help_text="A hold has a cheat flag instead."),
        ),
        migrations.AlterField("ruling", "made_at", models.DateTimeField(default=timezone.now)),
        migrations.AddIndex(
            "ruling", models.Index(fields=["action", "player"], name="rulings_on_players")
        ),
        migrations.AddIndex(
            "ruling", models.Index(fields=["action", "game"], name="rulings_on_games")
        ),
        migrations.AddField(
            "cheatflag",
            "hold",
            models.OneToOneField(
                "moderation.ruling",
                models.PROTECT,
                null=True,
                related_name="flag",
                help_text="If it held the win.",
            ),
        ),
    ]
