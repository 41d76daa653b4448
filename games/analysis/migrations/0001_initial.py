import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("store", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="analysis",
                        serialize=False,
                        to="store.game",
                    ),
                ),
                ("verdict", models.CharField(max_length=16)),
                ("last_winnable", models.PositiveIntegerField(null=True)),
                ("first_lost", models.PositiveIntegerField(null=True)),
                (
                    "line",
                    models.TextField(
                        blank=True, help_text="A win from the deal, in standard notation."
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="plan",
                        serialize=False,
                        to="store.game",
                    ),
                ),
                ("line", models.TextField(help_text="In standard notation, under its board.")),
            ],
        ),
    ]
