from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0002_races"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="too_quick",
            field=models.BooleanField(default=False, help_text="It is held until it is cleared."),
        ),
    ]
