from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0002_outages"),
    ]

    operations = [
        migrations.AddField(
            model_name="racer",
            name="joined_by_api",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="race",
            name="public",
            field=models.BooleanField(
                default=False, help_text="A public race starts automatically and is rated."
            ),
        ),
        migrations.AlterField(
            model_name="racer",
            name="rated",
            field=models.BooleanField(
                default=False,
                help_text="The race is public, and the player had an account when it started.",
            ),
        ),
        migrations.AlterField(
            model_name="racer",
            name="ready",
            field=models.BooleanField(help_text="Always true, except in a daily race."),
        ),
    ]
