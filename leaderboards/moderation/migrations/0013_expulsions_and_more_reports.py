import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("moderation", "0012_disqualifications_and_groups"),
        ("store", "0014_adopted_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="name",
            field=models.TextField(
                db_default="",
                default="",
                help_text="The player's or the target's, when it was reported.",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                help_text="Null with a game.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reported",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="target_id",
            field=models.CharField(max_length=16, null=True),
        ),
        migrations.AddField(
            model_name="report",
            name="target_type",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="contenttypes.contenttype",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reports",
                to="store.game",
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="action",
            field=models.CharField(
                choices=[
                    ("hold", "Hold for review"),
                    ("clear", "Clear"),
                    ("strike", "Strike the result"),
                    ("unrank", "Remove from the leaderboards"),
                    ("rename", "Rename"),
                    ("suspend", "Suspend"),
                    ("expel", "Expel: suspend, rename and close all they made"),
                    ("disqualify", "Disqualify"),
                    ("void", "Void the daily"),
                    ("close", "Close"),
                    ("uphold", "Reject the appeal"),
                    ("reverse", "Reverse"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Closure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("target_id", models.CharField(max_length=16, null=True)),
                (
                    "ruling",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="closures",
                        to="moderation.ruling",
                    ),
                ),
                (
                    "target_type",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="contenttypes.contenttype",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["target_id"], name="closures_by_target")],
            },
        ),
    ]
