import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("results", "0004_boards"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="DayPoints",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "day",
                        "player_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("day", models.DateField()),
                ("points", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="day_points",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("stale", models.BooleanField(db_index=True, default=True)),
                ("ranks_guests", models.BooleanField(default=True)),
                ("winners", models.PositiveIntegerField(default=0)),
                ("spread", models.JSONField(null=True)),
                (
                    "leader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="results.result",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=40)),
                ("key", models.BinaryField()),
                ("account", models.BooleanField()),
                (
                    "figure",
                    models.BigIntegerField(help_text="What it is ranked by: time, points, length."),
                ),
                (
                    "games",
                    models.PositiveIntegerField(
                        default=1, help_text="How many games the figure rests on."
                    ),
                ),
                ("lapses_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="results.result",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "indexes": [
                    models.Index(fields=["board", "key", "account"], name="ranks"),
                    models.Index(
                        condition=models.Q(("lapses_at__isnull", False)),
                        fields=["lapses_at"],
                        name="lapsing",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "board"), name="one_entry_each")
                ],
            },
        ),
    ]
