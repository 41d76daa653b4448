from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0003_list_indexes"),
        ("store", "0012_packed_logs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="deal",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["deal", "kind", "player"], name="games_on_deal"),
        ),
    ]
