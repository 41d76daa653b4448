from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_queue_marks"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="entrant",
            name="stale_entrants",
        ),
        migrations.RemoveField(
            model_name="entrant",
            name="stale",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="announced",
        ),
    ]
