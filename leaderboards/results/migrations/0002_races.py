import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0001_initial"),
        ("results", "0001_initial"),
        ("store", "0002_races"),
    ]

    operations = [
        migrations.CreateModel(
            name="RaceResult",
            fields=[
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="races.race",
                    ),
                ),
                ("ended_at", models.DateTimeField(db_index=True)),
                ("awaits_rating", models.BooleanField(db_index=True)),
            ],
        ),
        migrations.AlterField(
            model_name="result",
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
        migrations.CreateModel(
            name="Finish",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="finish",
                        serialize=False,
                        to="store.game",
                    ),
                ),
                ("won", models.BooleanField()),
                (
                    "played",
                    models.BooleanField(help_text="Whether any move was made, even if undone."),
                ),
                ("time_ms", models.BigIntegerField()),
                ("moves", models.PositiveIntegerField()),
                ("score", models.PositiveIntegerField()),
                (
                    "pace",
                    models.JSONField(help_text="Cards home over time, as pairs of ms and count."),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finishes",
                        to="results.raceresult",
                    ),
                ),
            ],
        ),
    ]
