from django.conf import settings
from django.db import migrations, models

import games.players.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("store", "0008_positions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            "Competition",
            [
                ("name", models.CharField(max_length=60)),
                (
                    "former_name",
                    models.CharField(
                        blank=True,
                        help_text="Set while a moderator's rename stands.",
                        max_length=60,
                    ),
                ),
                ("closed", models.BooleanField(default=False)),
                (
                    "moderator_reason",
                    models.TextField(blank=True, help_text="Shown to the organisers."),
                ),
                ("allows_bots", models.BooleanField(default=False)),
                ("blind", models.BooleanField(default=False)),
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
                    models.CharField(editable=False, help_text="Its model's name.", max_length=16),
                ),
                (
                    "listed",
                    models.BooleanField(
                        default=True, help_text="If not, only its link leads to it."
                    ),
                ),
                ("opens_at", models.DateTimeField(help_text="None until it is known.", null=True)),
                (
                    "closes_at",
                    models.DateTimeField(
                        db_index=True, help_text="None until it is known.", null=True
                    ),
                ),
                (
                    "cancelled",
                    models.BooleanField(default=False),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="How often it has been changed."
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        "clubs.club",
                        models.PROTECT,
                        help_text="Only its members can enter.",
                        null=True,
                        related_name="+",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL,
                        models.PROTECT,
                        help_text="None for the site's own.",
                        null=True,
                        related_name="+",
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            "Removal",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        "competitions.competition",
                        models.CASCADE,
                        db_index=False,
                        related_name="removals",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.CASCADE, related_name="removals"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("competition", "player"), name="one_removal_per_player"
                    )
                ]
            },
        ),
        migrations.CreateModel(
            "StoppedGame",
            [
                (
                    "game",
                    models.OneToOneField(
                        "store.game",
                        models.PROTECT,
                        primary_key=True,
                        related_name="stopped",
                        serialize=False,
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("cancelled", "Cancelled"),
                            ("removed", "Removed"),
                            ("left_club", "Left Club"),
                        ],
                        max_length=16,
                    ),
                ),
            ],
        ),
    ]
