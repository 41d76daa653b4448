from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_admission"),
    ]

    operations = [
        migrations.AddField(
            model_name="series",
            name="featured_as",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                help_text="The home page lists it only while it has this name, which a moderator has seen.",
                max_length=60,
            ),
        ),
    ]
