import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("competitions", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveIntegerField(help_text="Players who are tied share one.")),
                (
                    "out_of",
                    models.PositiveIntegerField(
                        help_text="How many were ranked, with or without a game."
                    ),
                ),
                (
                    "scored",
                    models.BooleanField(
                        help_text="Without a win or a point, nobody is on the podium."
                    ),
                ),
                (
                    "final",
                    models.BooleanField(help_text="False while a win in the competition is held."),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placings",
                        to="competitions.competition",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="placings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("competition", "player"), name="one_placing_each"
                    )
                ],
            },
        ),
    ]
