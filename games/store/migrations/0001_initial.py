import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.players.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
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
                    "kind",
                    models.CharField(
                        choices=[("daily", "Daily"), ("solo", "Solo"), ("practice", "Practice")],
                        max_length=16,
                    ),
                ),
                ("deal", models.BigIntegerField(db_index=True)),
                ("started_at", models.DateTimeField()),
                ("fixed_deadline", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Unsettled",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="unsettled",
                        serialize=False,
                        to="store.game",
                    ),
                ),
                (
                    "fault",
                    models.TextField(blank=True, help_text="Why its log could not be verified."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("body", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="store.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="snapshot",
                        serialize=False,
                        to="store.game",
                    ),
                ),
                ("status", models.CharField(max_length=16)),
                ("seq", models.PositiveIntegerField()),
                ("at_ms", models.BigIntegerField()),
                ("moves", models.PositiveIntegerField()),
                ("cards_home", models.PositiveSmallIntegerField()),
                ("score", models.PositiveIntegerField()),
                ("deadline", models.DateTimeField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["status", "deadline"], name="store_snaps_status_279b61_idx"
                    )
                ],
            },
        ),
    ]
