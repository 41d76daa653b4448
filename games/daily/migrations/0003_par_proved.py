from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0002_par"),
    ]

    operations = [
        migrations.AddField(
            model_name="daily",
            name="par_proved",
            field=models.BooleanField(help_text="Null until a proof has been tried.", null=True),
        ),
    ]
