from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coach", "0002_plain_names")]

    operations = [
        migrations.AddField(
            "analysis",
            "saving_line",
            models.TextField(
                blank=True,
                default="",
                help_text="A win from the last winnable board of a lost game.",
            ),
        ),
        migrations.AddField(
            "analysis",
            "costs",
            models.JSONField(
                help_text="For a win: the length before and after each move, and a better move.",
                null=True,
            ),
        ),
    ]
