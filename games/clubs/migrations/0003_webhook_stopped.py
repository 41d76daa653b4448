from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_jobs"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="club",
            name="podium_day",
        ),
        migrations.AddField(
            model_name="club",
            name="webhook_stopped",
            field=models.BooleanField(
                default=False,
                help_text="The chat said that the webhook is gone, so nothing is sent to it.",
            ),
        ),
        migrations.DeleteModel(
            name="PendingAnnouncement",
        ),
    ]
