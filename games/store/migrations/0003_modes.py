from django.db import migrations, models

import games.modes


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0002_races"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(choices=games.modes.kind_choices, max_length=16),
        ),
    ]
