from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0004_featured"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="private",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Only its organiser and the players whom it names can see it, and its games.",
            ),
        ),
    ]
