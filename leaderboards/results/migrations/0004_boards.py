import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0003_holds"),
        ("store", "0002_races"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Unposted",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("daily", "Daily"),
                            ("race", "Race"),
                            ("solo", "Solo"),
                            ("practice", "Practice"),
                        ],
                        help_text="Blank for all.",
                        max_length=16,
                    ),
                ),
                ("deal", models.BigIntegerField(help_text="Of a practice game.", null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Unscreened",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="store.game",
                    ),
                ),
            ],
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="results_res_day_c3064d_idx",
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="results_res_day_09c2f1_idx",
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="results_res_kind_b1f5cc_idx",
        ),
        migrations.AddField(
            model_name="result",
            name="review_pace",
            field=models.FloatField(help_text="The setting that it was judged by.", null=True),
        ),
        migrations.AlterField(
            model_name="result",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["day"], name="results_res_day_ab20e0_idx"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["deal", "status", "time_ms"], name="results_res_deal_1ed411_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["player", "kind", "finished_at"], name="results_res_player__2c87d7_idx"
            ),
        ),
        migrations.AddField(
            model_name="unposted",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="unposted",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
