from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0014_adopted_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="snapshot",
            name="is_paused",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="paused_ms",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
    ]
