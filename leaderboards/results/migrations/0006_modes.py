from django.db import migrations, models

import games.modes


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0005_rate_ties_again"),
    ]

    operations = [
        migrations.AlterField(
            model_name="result",
            name="kind",
            field=models.CharField(choices=games.modes.kind_choices, max_length=16),
        ),
        migrations.AlterField(
            model_name="unposted",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=games.modes.kind_choices,
                help_text="Blank for all.",
                max_length=16,
            ),
        ),
    ]
