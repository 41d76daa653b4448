from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="daily",
            name="difficulty",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
        migrations.AddField(
            model_name="daily",
            name="par",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="daily",
            name="par_line",
            field=models.TextField(blank=True, default="", help_text="In standard notation."),
        ),
    ]
