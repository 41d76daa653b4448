import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.players.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("store", "0002_races"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.players.ids.new_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "public",
                    models.BooleanField(
                        default=False, help_text="It starts by itself, and is rated."
                    ),
                ),
                ("deal", models.BigIntegerField(help_text="None for a daily race.", null=True)),
                ("limit_s", models.PositiveIntegerField(default=600)),
                ("starts_at", models.DateTimeField(db_index=True, null=True)),
                ("dealt", models.BooleanField(default=False)),
                (
                    "maker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="races.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ready",
                    models.BooleanField(help_text="Only a daily race has members who are not."),
                ),
                ("autoplay", models.BooleanField(default=True)),
                ("seen_at", models.DateTimeField()),
                (
                    "rated",
                    models.BooleanField(
                        default=False, help_text="Had an account as a public race began."
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="racer",
                        to="store.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racers",
                        to="races.race",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("dealt", False)), fields=["starts_at"], name="undealt"
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(
                condition=models.Q(("public", True), ("starts_at", None)),
                fields=("public",),
                name="one_public_lobby",
            ),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.UniqueConstraint(fields=("race", "player"), name="one_seat_each"),
        ),
    ]
