from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="dealfacts",
            name="par_proved",
            field=models.BooleanField(help_text="Null until a proof has been tried.", null=True),
        ),
    ]
