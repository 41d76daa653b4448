from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0003_par_proved"),
    ]

    operations = [
        migrations.AddField(
            model_name="daily",
            name="put_off_to",
            field=models.DateTimeField(
                help_text="Its deadline, if an outage moved that.", null=True
            ),
        ),
    ]
