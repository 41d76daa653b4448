from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("store", "0007_deal_stock")]

    operations = [
        migrations.AlterField("game", "deal", models.BigIntegerField(db_index=True, null=True)),
        migrations.AddField(
            "game",
            "position",
            models.CharField(blank=True, db_default="", default="", max_length=160),
        ),
    ]
