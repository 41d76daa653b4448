from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0003_list_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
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
