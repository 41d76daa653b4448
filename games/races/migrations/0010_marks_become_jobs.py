from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0009_queue_placings"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="race",
            name="unannounced_races",
        ),
        migrations.RemoveField(
            model_name="race",
            name="awaits_announcement",
        ),
    ]
