import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0002_par"),
        ("moderation", "0002_holds"),
        ("store", "0002_races"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Renaming",
            fields=[
                (
                    "ruling",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="renaming",
                        serialize=False,
                        to="moderation.ruling",
                    ),
                ),
                ("former", models.CharField(max_length=32)),
                ("given", models.CharField(max_length=32)),
            ],
        ),
        migrations.AlterModelOptions(
            name="ruling",
            options={"verbose_name_plural": "audit log"},
        ),
        migrations.AddField(
            model_name="report",
            name="answer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="moderation.ruling",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="daily",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rulings",
                to="daily.daily",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="in_mid_game",
            field=models.BooleanField(default=False, help_text="Then it is no review of a win."),
        ),
        migrations.AddField(
            model_name="ruling",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rulings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="action",
            field=models.CharField(
                choices=[
                    ("clear", "Clear"),
                    ("strike", "Strike the result"),
                    ("unrank", "Take off the boards"),
                    ("rename", "Rename"),
                    ("suspend", "Suspend"),
                    ("void", "Void the daily"),
                    ("uphold", "Reject the appeal"),
                    ("reverse", "Reverse"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rulings",
                to="store.game",
            ),
        ),
        migrations.CreateModel(
            name="Appeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("reason", models.TextField()),
                (
                    "answer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="moderation.ruling",
                    ),
                ),
                (
                    "ruling",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appeal",
                        to="moderation.ruling",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "urgency",
                    models.PositiveIntegerField(
                        default=0, help_text="0 once nothing awaits an answer."
                    ),
                ),
                ("opened_at", models.DateTimeField(auto_now_add=True)),
                ("grounds", models.TextField(blank=True)),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="case",
                        to="store.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="cases",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["-urgency", "opened_at"], name="moderation__urgency_9c7d1d_idx"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("game", None)),
                        fields=("player",),
                        name="one_case_without_a_game",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Sign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("pace", "held for its pace"),
                            ("damage", "does not verify"),
                            ("even_timing", "even timing"),
                            ("solvers_line", "the solver’s line"),
                            ("second_look", "a second look"),
                        ],
                        max_length=16,
                    ),
                ),
                ("words", models.TextField()),
                (
                    "answer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="moderation.ruling",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="signs",
                        to="store.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "kind"), name="one_sign_of_a_kind")
                ],
            },
        ),
    ]
