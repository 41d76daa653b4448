import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("store", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="store.game",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("daily", "Daily"), ("solo", "Solo"), ("practice", "Practice")],
                        max_length=16,
                    ),
                ),
                ("deal", models.BigIntegerField()),
                ("day", models.DateField(help_text="The daily that it counts for.", null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("won", "Won"), ("resigned", "Resigned"), ("expired", "Expired")],
                        max_length=16,
                    ),
                ),
                ("hinted", models.BooleanField()),
                ("time_ms", models.BigIntegerField()),
                ("moves", models.PositiveIntegerField()),
                ("score", models.PositiveIntegerField()),
                ("hash", models.CharField(max_length=64)),
                ("finished_at", models.DateTimeField()),
                ("settled_at", models.DateTimeField(auto_now=True, db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["day", "time_ms"], name="results_res_day_c3064d_idx"),
                    models.Index(fields=["day", "-score"], name="results_res_day_09c2f1_idx"),
                    models.Index(fields=["kind", "deal"], name="results_res_kind_b1f5cc_idx"),
                ],
            },
        ),
    ]
