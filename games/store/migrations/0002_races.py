from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="snapshot",
            name="last_event_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[
                    ("daily", "Daily"),
                    ("race", "Race"),
                    ("solo", "Solo"),
                    ("practice", "Practice"),
                ],
                max_length=16,
            ),
        ),
    ]
