from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0007_jobs"),
    ]

    operations = [
        migrations.RenameIndex(
            model_name="entry",
            new_name="expiring",
            old_name="lapsing",
        ),
        migrations.RemoveField(
            model_name="daysummary",
            name="stale",
        ),
        migrations.RemoveField(
            model_name="daysummary",
            name="stale_mark",
        ),
        migrations.AlterField(
            model_name="entry",
            name="expires_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="entry",
            name="leaderboard",
            field=models.CharField(max_length=80),
        ),
        migrations.AlterField(
            model_name="entry",
            name="value",
            field=models.BigIntegerField(help_text="What it is ranked by: time, points, length."),
        ),
    ]
