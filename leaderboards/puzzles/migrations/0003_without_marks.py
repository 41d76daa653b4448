from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzle_ratings", "0002_jobs"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="puzzleresult",
            name="awaits_rating",
        ),
        migrations.AlterField(
            model_name="puzzleresult",
            name="tries",
            field=models.PositiveIntegerField(
                default=0, help_text="The player's, with this one. Zero until it is rated."
            ),
        ),
    ]
