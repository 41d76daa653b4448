from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("competitions", "0001_initial"), ("store", "0008_positions")]

    operations = [
        migrations.AddField(
            "game",
            "competition",
            models.ForeignKey(
                "competitions.competition",
                models.PROTECT,
                db_index=False,
                null=True,
                related_name="games",
            ),
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                fields=["competition", "player"],
                condition=models.Q(("competition__isnull", False)),
                name="competition_games",
            ),
        ),
    ]
