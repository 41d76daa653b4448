from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0002_jobs"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="try",
            name="unjudged_tries",
        ),
        migrations.RemoveField(
            model_name="try",
            name="unjudged_after",
        ),
    ]
