from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0012_jobs"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="raceresult",
            name="awaits_rating",
        ),
        migrations.AlterField(
            model_name="finish",
            name="progress",
            field=models.JSONField(help_text="Cards home over time, as pairs of ms and count."),
        ),
        migrations.AlterField(
            model_name="result",
            name="recorded_at",
            field=models.DateTimeField(auto_now=True, db_index=True),
        ),
    ]
