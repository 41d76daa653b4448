import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="changed_at",
            field=models.DateTimeField(
                db_index=True,
                editable=False,
                help_text="Their sockets are then checked again.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="erased",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="has_news",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="suspended",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="token",
            name="label",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
        migrations.CreateModel(
            name="BarredName",
            fields=[
                ("name_key", models.TextField(primary_key=True, serialize=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="barred_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(max_length=16)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("browser", "player"), name="seen_once")
                ],
            },
        ),
    ]
